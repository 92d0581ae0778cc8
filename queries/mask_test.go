package queries

import "testing"

func TestMask(t *testing.T) {
	s := &Study{
		Searches:       []Search{{Query: `from:Alice_1 OR to:(bob OR Org) url:"x.com/carol" list:dave/friends`}},
		Organizations:  []Organization{{Handle: "Org"}},
		ExcludeAuthors: []string{"bot", "4242"},
	}
	for text, want := range map[string]string{
		`"agent teams" -filter:retweets min_faves:1000000`: `"agent teams" -filter:retweets min_faves:1000000`,
		"(-FROM:eve OR to:@ORG) from:12":                   "(-FROM:[account] OR to:@ORG) from:[id]",
		`from:(eve OR org) to:"eve"`:                       `from:([account] OR org) to:"[account]"`,
		"Is @eve, or ＠eve, like @org?":                     "Is [account], or [account], like @org?",
		"(list:12 conversation_id:5) url:eve.example":      "(list:[id] conversation_id:[id]) url:[link]",
		"See https://mobile.twitter.com/eve/status/1?s=2.": "See [link].",
		"x.com/org/status/2102000000000000001":             "x.com/org/status/[id]",
		"netflix.com/title t.co/abc":                       "netflix.com/title [link]",
		"post 2102000000000000001 in 2026":                 "post [id] in 2026",
		"ALICE_1's, bobのcarol* dave bot 4242":              "[account]'s, [account]の[account]* [account] [account] [id]",
		"bobcat robots org":                                "bobcat robots org",
	} {
		if got := s.Mask(text); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	s := mustParse(b, minimal)
	for b.Loop() {
		s.Mask("usage limit*")
	}
}
