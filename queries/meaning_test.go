package queries

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/queries/calendar"
	"xstudy/queries/usage"
)

func searching(query, keys string) string {
	return fmt.Sprintf("name = 's'\n[[search]]\nname = 'a'\nquery = %q\n%s\n", query, keys)
}

func refusal(t *testing.T, source string) *usage.Error {
	t.Helper()
	_, err := Parse("s.toml", []byte(source))
	mistake, ok := errors.AsType[*usage.Error](err)
	if !ok {
		t.Errorf("%q: got %v, want a refusal", source, err)
		return &usage.Error{}
	}
	return mistake
}

func TestMisleadingQueryIsCorrected(t *testing.T) {
	for query, want := range map[string]string{
		"cats or dogs":                     "cats OR dogs",
		"(cats Or dogs) lang:en":           "(cats OR dogs) lang:en",
		"cats OR":                          "cats",
		"OR cats OR OR dogs":               "cats OR dogs",
		"(cats OR) dogs":                   "(cats) dogs",
		"cats () \"\" -":                   "cats",
		"cats lang: en":                    "cats lang:en",
		"cats -filter : retweets":          "cats -filter:retweets",
		"cats lang=en min_faves: 1,000":    "cats lang:en min_faves:1000",
		"cats lang:en-US":                  "cats lang:en",
		"cats lang:jp":                     "cats lang:ja",
		"cats –filter:retweets":            "cats -filter:retweets",
		"cats — dogs --birds":              "cats -dogs -birds",
		"“black cats” ‘big dogs’ «a b»":    `"black cats" "big dogs" "a b"`,
		"'black cats' OR 'big dogs'":       `"black cats" OR "big dogs"`,
		"（猫 ＯＲ 犬） lang：ja":                 "(猫 OR 犬) lang:ja",
		"cats, dogs | birds":               "cats OR dogs OR birds",
		"cats AND NOT dogs":                "cats -dogs",
		"kitt* -is:retweet has:media":      "kitt -filter:retweets filter:media",
		"cats since_id:123 max_id:456":     "cats",
		"cats\u200b (within_time:2d)":      "cats",
		"cats include:nativeretweets":      "cats",
		"cats OR filter:nativeretweets":    "cats",
		"cats -card_name:poll2choice_text": "cats",
		"“a b” or c –d lang: en OR":        `"a b" OR c -d lang:en`,
	} {
		source := searching(query, "days = 28")
		got := refusal(t, source)
		if got.Line != 4 || !strings.HasPrefix(got.Mend, "write query = '"+want+"'") {
			t.Errorf("%q: got line %d, %q, want %q", query, got.Line, got.Mend, want)
		}
		mustParse(t, searching(want, "days = 28"))
		stored, err := ParseStored("s.toml", []byte(source))
		if err != nil || stored.Searches[0].Query != query {
			t.Errorf("%q does not open as it was stored: %v", query, err)
		}
	}
}

func TestQueryWithNoCorrection(t *testing.T) {
	for query, want := range map[string]string{
		"cats lang:":                      "nothing after it",
		"cats lang:klingon":               "not a language code",
		"cats min_faves:1k":               "not a whole number",
		"-cats -filter:retweets":          "nothing to search for",
		"since:2026-01-01":                "nothing to search for",
		"a" + repeat(21, " OR w%d"):       "remove 1 of",
		"a" + repeat(25, " -from:user%d"): "27 operators",
	} {
		got := refusal(t, searching(query, "days = 28"))
		if !strings.Contains(got.Problem+got.Mend, want) {
			t.Errorf("%q: got %q, %q, want %q", query, got.Problem, got.Mend, want)
		}
	}
}

func TestHonestQueriesPass(t *testing.T) {
	for _, query := range []string{
		`"trick or treat" "or"`, `"yes, please" "a – b" "lang: en"`, "gpt-5 don’t it's o'clock", "rock 'n roll",
		"cats AND dogs", "from:(bob OR eve) -(c OR d)", "$nvda #ai @org 1,000", `"this * time"`, "lang:zh-cn 视频",
		"geocode:37.7,-122.4,10km", "url:example.com/a?to=b", "https://a.example/?from=x,y", "re: zero", "c++ c#",
		"cats -filter:nativeretweets", "a" + repeat(20, " OR w%d"), "cats ?", "$nvda OR $amd",
	} {
		_, err := Parse("s.toml", []byte(searching(query, "days = 28")))
		if err != nil {
			t.Errorf("%q: %v", query, err)
		}
	}
}

func TestOperatorsThatReachBackAWeek(t *testing.T) {
	for _, c := range []struct {
		operator, keys string
		passes         bool
	}{
		{"include:nativeretweets", "days = 5", true},
		{"include:nativeretweets", "days = 6", false},
		{"include:nativeretweets", "days = 6\nsettle_hours = 0", true},
		{"include:nativeretweets", "days = 2\nuntil = 2026-01-01", false},
		{"include:nativeretweets", "since = 2026-01-01", false},
		{"include:nativeretweets", "latest_pages = 5", false},
		{"include:nativeretweets", "top_pages = 5", true},
		{"card_name:poll2choice_text", "latest_pages = 5", true},
	} {
		_, err := Parse("s.toml", []byte(searching("cats "+c.operator, c.keys)))
		if (err == nil) != c.passes {
			t.Errorf("%s with %q: got %v", c.operator, c.keys, err)
		}
	}
	study := mustParse(t, searching("cats include:nativeretweets", "days = 5"))
	now := time.Date(2026, 10, 10, 23, 59, 0, 0, time.UTC)
	_, err := study.Samples(now, 0)
	if err != nil {
		t.Error(err)
	}
	_, err = study.Samples(now, calendar.DayOf(now.Unix())-10)
	if err == nil {
		t.Error("--as-of moved the window out of reach unnoticed")
	}
}

func TestWords(t *testing.T) {
	for query, want := range map[string][]string{
		"Seedance -filter:retweets -spam lang:en": {"@seedance*", "seedance*"},
		`"agent teams" -(a OR b) -"c d"`:          {"@agentteams*", "agent teams*", "agentteams*"},
		"(#AI OR @Org) AND from:(x OR y)":         {"@ai", "@org", "ai"},
		"cats OR from:someone":                    nil,
		"from:someone":                            nil,
		"(cat OR url:cat) dog":                    {"@dog", "dog"},
	} {
		got := Words(query)
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func FuzzCorrectionIsAccepted(f *testing.F) {
	f.Add("“a b” or c –d lang: en OR")
	f.Add("(a, b) NOT c* since:1")
	f.Fuzz(func(t *testing.T, query string) {
		Words(query)
		_, err := Parse("s.toml", []byte(searching(query, "days = 28")))
		mistake, _ := errors.AsType[*usage.Error](err)
		if mistake == nil || !strings.HasPrefix(mistake.Mend, "write query = '") {
			return
		}
		corrected := strings.Split(mistake.Mend, "'")[1]
		_, err = Parse("s.toml", []byte(searching(corrected, "days = 5")))
		if err != nil && len(query) < 60 && corrected != "" {
			t.Errorf("%q was corrected to %q: %v", query, corrected, err)
		}
	})
}
