package queries

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestListInOneKeywordIsRefused(t *testing.T) {
	for keyword, want := range map[string]string{
		"price, cost":             `["price", "cost"]`,
		"cost OR price":           `["cost", "price"]`,
		"cost|price":              `["cost", "price"]`,
		"cost*;price*":            `["cost*", "price*"]`,
		`("usage limit" OR cost)`: `["usage limit", "cost"]`,
		`\b(?:cost|price)\b`:      `["cost", "price"]`,
		"価格、コスト":                  `["価格", "コスト"]`,
		"$1,000, cost,":           `["$1,000", "cost"]`,
		`"agent teams"`:           `["agent teams"]`,
		"cost AND price":          "list the words apart",
	} {
		for _, list := range []string{"require = ", "[tags.t]\nkeywords = ", "[tags.t]\nkeywords = ['k']\nexcept = "} {
			source := minimal + list + fmt.Sprintf("[%q]", keyword)
			got := refusal(t, source)
			if !strings.Contains(got.Mend, want) || !strings.Contains(got.Mend, fmt.Sprintf("{literal = %q}", keyword)) {
				t.Errorf("%q: got %q, want %s", source, got.Mend, want)
			}
		}
	}
}

func TestKeywordsAsWritten(t *testing.T) {
	honest := []string{"trick or treat", "$1,000", "c++", "||", ";)", "(beta)", "don't", "and/or", "--force", "OR"}
	s := mustParse(t, minimal+"[tags.t]\nkeywords = "+QuoteList(honest)+"\nexcept = [{literal = 'yes, please'}, 'no']")
	if !slices.Equal(s.Tags[0].Keywords, honest) || !slices.Equal(s.Tags[0].Except, []string{"yes, please", "no"}) {
		t.Errorf("got %+v", s.Tags[0])
	}
	stored, err := ParseStored("s.toml", []byte(minimal+"[tags.t]\nkeywords = ['price, cost']"))
	if err != nil || stored.Tags[0].Keywords[0] != "price, cost" {
		t.Errorf("a stored study does not open as it was: %v", err)
	}
}

func TestFiltersGroupsAndEvents(t *testing.T) {
	s := mustParse(t, "exclude_tags = ['t', 't']\nmay_name = ['@Acme', 'Acme  Labs']\n"+minimal+`require = ["q*"]
[tags.t]
keywords = ["k"]
group = "our rivals"
[[event]]
date = 2026-09-02
label = "Second"
[[event]]
date = "1 Sep 2026"
label = "First"
`)
	const september1 = 20697
	got := []any{s.ExcludeTags, s.MayName, s.Searches[0].Require, s.Tags[0].Group, s.Events}
	want := []any{
		[]string{"t"}, []string{"Acme", "Acme Labs"}, []string{"q*"}, "our rivals",
		[]Event{{september1, "First"}, {september1 + 1, "Second"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestMistakesInFiltersGroupsAndEvents(t *testing.T) {
	const tag = "[tags.spam]\nkeywords = ['k']\n"
	const other = "[tags.other]\nkeywords = ['k']\n"
	for source, want := range map[string]string{
		"exclude_tags = ['spma', 'spa']\n" + minimal + tag:                       "unknown tag",
		"may_name = [' ']\n" + minimal:                                           "empty",
		"require = ['k']\n" + minimal:                                            "[[search]]",
		minimal + "[event]\ndate = 2026-01-01":                                   "[[event]]",
		minimal + "[[event]]\ndate = 2026-01-01":                                 "label is missing",
		minimal + repeat(MaxEvents+1, "[[event]] # %d\n"):                        "more than 1000",
		minimal + tag + "group = '../g'":                                         "not safe",
		minimal + tag + "group = 'g'\n" + other + "group = 'G'":                  "also written",
		minimal + tag + "group = 'g'\n" + other + "group = 'g'\nlanguage = 'ja'": "different languages",
	} {
		got := refusal(t, source)
		if !strings.Contains(got.Problem+got.Mend, want) {
			t.Errorf("%.200q: got %q, %q, want %q", source, got.Problem, got.Mend, want)
		}
	}
}
