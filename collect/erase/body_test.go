package erase

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"xstudy/collect/post"
	"xstudy/collect/store"
)

// listOf forgets an account whose handle is an ordinary word and whose id is a small number,
// and another that is neither.
func listOf(more ...name) *List {
	list := new(List)
	for _, n := range append(more, name{askedKind, "team"}, name{authorKind, "12"}, name{askedKind, "ada_l"},
		name{authorKind, "4400000001"}, name{postKind, "20"}, name{aliasKind, "was_ada"}) {
		list.add(n)
	}
	return list
}

func entry(id, handle, authorID, rest string) string {
	return fmt.Sprintf(`{"id":"%s","text":"words of %s","createdAt":"Mon Aug 10 17:16:53 +0000 2026",`+
		`"likeCount":12,"author":{"id":"%s","userName":"%s"}%s}`, id, id, authorID, handle, rest)
}

func page(entries ...string) string {
	return `{"tweets":[` + strings.Join(entries, ",") + `],"has_next_page":true,"next_cursor":"c"}`
}

func TestClean(t *testing.T) {
	hers := entry("1900000000000000001", "Team", "12", "")
	his := func(rest string) string { return entry("7", "bo", "20", rest) }
	for _, c := range []struct {
		name, body, want string
		erased           int
	}{
		{"first, middle and last", page(hers, his(""), hers, his(""), hers), page(his(""), his("")), 3},
		{"all", page(hers, hers), page(), 2},
		{"by id under another handle", page(entry("5", "renamed", "12", "")), page(), 1},
		{"by post id, which is also another's author id", page(entry("20", "cy", "3", ""), his("")), page(his("")), 1},
		{"by a former handle alone", page(entry("5", "was_ada", "", "")), page(), 1},
		{"not by its next owner", page(entry("5", "was_ada", "9", "")),
			strings.Replace(page(entry("5", "was_ada", "9", "")), `"was_ada"`, "null", 1), 0},
		{"an id saved as a number", `{"tweets":[{"id":20,"text":"a"}]}`, `{"tweets":[]}`, 1},
		{"a repost", page(his(`,"retweeted_tweet":` + hers)), page(), 1},
		{"an imported repost", page(his(`,"retweeted_tweet":{"id":"20"}`)), page(), 1},
		{"a repost known by its text", page(strings.Replace(his(""), "words", "RT @TEAM: words", 1)), page(), 1},
		{"a quote", page(his(`,"quoted_tweet":` + hers)), page(his(`,"quoted_tweet":null`)), 0},
		{"a quote in a repost", page(his(`,"retweeted_tweet":` + his(`,"quoted_tweet":`+hers))),
			page(his(`,"retweeted_tweet":` + his(`,"quoted_tweet":null`))), 0},
		{"a stub of a post on the same page", page(his(`,"quoted_tweet":{"id":"1900000000000000001","text":""}`), hers),
			page(his(`,"quoted_tweet":null`)), 1},
		{"a pin", `{"data":{"pin_tweet":` + hers + `,"tweets":[` + his("") + `]}}`,
			`{"data":{"pin_tweet":null,"tweets":[` + his("") + `]}}`, 0},
		{
			"a reply", page(his(`,"inReplyToId":"31","conversationId":"31","inReplyToUserId":"12","inReplyToUsername":"team"`)),
			page(his(`,"inReplyToId":null,"conversationId":null,"inReplyToUserId":null,"inReplyToUsername":null`)), 0,
		},
		{
			"mentions, tags and links",
			page(his(`,"user_mentions":[{"id_str":"12","name":"Real Name"},{"id_str":"9","screen_name":"cy"}],` +
				`"tags":[{"user_id":"12"}],"urls":[{"expanded_url":"https:\/\/x.com\/team","display_url":"x.com/te…"}]`)),
			page(his(`,"user_mentions":[{"id_str":"9","screen_name":"cy"}],"tags":[],"urls":[]`)), 0,
		},
		{"text after an escape", page(his(`,"bio":"a\nada_l \u0040team"`)), page(his(`,"bio":"a\n_ @_"`)), 0},
		{"words and numbers", page(his(`,"bio":"our team of 12 \u00e9","media":[{"id":"12"}],"w":20`)),
			page(his(`,"bio":"our team of 12 \u00e9","media":[{"id":"12"}],"w":20`)), 0},
		{"a profile", `{"data":{"id":"12","userName":"team"}}`, `{"data":null}`, 0},
		{"spacing", " {\n \"tweets\" : [\n  " + hers + " ,\n  " + his("") + "\n ]\n}\n",
			" {\n \"tweets\" : [ \n  " + his("") + "\n ]\n}\n", 1},
		{"filler left as the majority", page(hers, his(""), hers, `{"id":""}`, `{"id":""}`), page(his("")), 2},
		{"a broken body", page(hers)[:200], withheldBody, 0},
		{"deep nesting", `{"a":` + strings.Repeat("[", 5000) + `"@team"` + strings.Repeat("]", 5000) + `}`,
			`{"a":` + strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth) + `}`, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			var attempt store.Attempt
			got := listOf().Clean(&attempt, []byte(c.body))
			if string(got) != c.want || attempt.Erased != c.erased {
				t.Errorf("erased %d, want %d\n got %s\nwant %s", attempt.Erased, c.erased, got, c.want)
			}
			if again := listOf().Clean(&attempt, got); string(again) != string(got) || attempt.Erased != c.erased {
				t.Errorf("a second cleaning gave %s", again)
			}
		})
	}
}

func TestARejectedBodyGoesWhole(t *testing.T) {
	rejected := store.Attempt{Fault: "a body of an unknown shape"}
	if got := listOf().Clean(&rejected, []byte(`{"results":[{"by":"team","says":"private"}]}`)); string(got) != withheldBody {
		t.Errorf("got %s", got)
	}
	if got := listOf().Clean(&rejected, []byte(`{"results":[]}`)); string(got) != `{"results":[]}` {
		t.Errorf("a body that names nobody became %s", got)
	}
}

func TestOthersPostsSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var entries []string
		var want []uint64
		for i, handle := range rapid.SliceOf(rapid.SampledFrom([]string{"team", "ADA_L", "bo", "teams"})).Draw(t,
			"authors") {
			noise := gjson.AppendJSONString(nil,
				rapid.String().Draw(t, "before")+" @team "+rapid.String().Draw(t, "after"))
			entries = append(entries, entry(fmt.Sprint(100+i), handle, "", `,"note":`+string(noise)))
			if handle == "bo" || handle == "teams" {
				want = append(want, uint64(100+i))
			}
		}
		attempts := make(store.Attempts, 1)
		body := listOf().Clean(&attempts[0], []byte(page(append(entries, entries...)...)))
		decoded, err := post.DecodePage(body)
		if err != nil || !gjson.ValidBytes(body) || len(decoded.Posts) != 2*len(want) ||
			strings.Contains(string(body), "@team ") {
			t.Fatalf("%v in %s", err, body)
		}
		for i, p := range decoded.Posts {
			if p.ID != want[i%len(want)] {
				t.Fatalf("post %d is %d", i, p.ID)
			}
		}
		if got := attempts.Erased(); got != len(entries)-len(want) {
			t.Fatalf("%d of %d posts count as erased, with %d kept", got, len(entries), len(want))
		}
	})
}

func TestMask(t *testing.T) {
	list := listOf(name{askedKind, "web3"}, name{postKind, "1900000000000000001"})
	for text, want := range map[string]string{
		"@Team, the team is @teams":                  "@_, the team is @teams",
		"write to me@team.example":                   "write to me@team.example",
		"日本語@team":                                   "日本語@_",
		"https://twitter.com/team/status/77/photo/1": "https://twitter.com/_/photo/1",
		"https://netflix.com/team":                   "https://netflix.com/team",
		"x.com/bo/status/20 has 20 likes":            "x.com/bo/status/_ has 20 likes",
		"x.com/i/user/12 is 12":                      "x.com/i/user/_ is 12",
		"by Ada_L, not ada_love":                     "by _, not ada_love",
		"web3 says @web3":                            "web3 says @_",
		"3_1900000000000000001 44000000012":          "3__ 44000000012",
		`ends in \u`:                                 `ends in \u`,
	} {
		if got := list.Mask(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func BenchmarkCleanWithoutMatch(b *testing.B) {
	body, list := []byte(page(strings.Repeat(entry("1900000000000000002", "bo", "33", "")+",", 500)+"{}")), new(List)
	list.add(name{askedKind, "ada_l"})
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		list.Clean(&store.Attempt{}, body)
	}
}
