package analyze_test

import (
	"strings"
	"testing"
)

func says(t *testing.T, memo string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(memo, want) {
			t.Errorf("the memo lacks %q:\n%s", want, memo)
		}
	}
}

func TestTopicOfTheQueryIsSaidToBeLeftOutOfTheRanking(t *testing.T) {
	list := posts(0, 60, func(n int, p *saved) {
		p.Text = "apples" + map[bool]string{true: " cost"}[n < 30] + map[bool]string{true: " bugs"}[n < 6]
	})
	_, memo := analyzed(t, "tags.fruit.keywords = ['apples']\ntags.bugs.keywords = ['bugs']\n", file{"a", list})
	says(t, memo, "In **a**, apart from what the query asks for, the most common topic is *cost* at 50.0%")
}

func TestAnOrganizationMissesATopicOnlyInItsLanguage(t *testing.T) {
	list := posts(0, 30, func(n int, p *saved) {
		if n >= 20 {
			p.Text, p.Language = "cost", "es"
		}
	})
	_, memo := analyzed(t, "language = 'en'\n", file{"@acme", list})
	says(t, memo, "None matches *cost* (in English).")
}

func TestOneOfAThingReadsWell(t *testing.T) {
	_, memo := analyzed(t, "", file{"a", posts(0, 1, nil)}, file{"@acme", posts(0, 1, nil)})
	says(t, memo, "holds 1 post. It comes from", "There is 1 post.", "| a | no figure |")

	_, memo = analyzed(t, "", file{"a", posts(0, 10, nil)}, file{"b", posts(0, 10, nil)})
	says(t, memo, "posts a day, on 2026-05-20.", "On 2026-05-20, a had")

	aDay := posts(0, 25, func(_ int, p *saved) { p.Author = by(1) })
	_, memo = analyzed(t, "min_authors = 1\n", file{"a", aDay}, file{"b", aDay})
	says(t, memo, "from 1 account.", "over the 1 day that")
}
