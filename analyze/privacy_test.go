package analyze_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/analyze/export"
	"xstudy/queries"
)

func TestShareOfAHandfulIsWithheld(t *testing.T) {
	for tagged, shown := range map[int]bool{0: true, 1: false, 4: false, 5: true, 25: true, 26: false, 29: false, 30: true} {
		s, _ := analyzed(t, "", file{"a", posts(0, 30, onCost(0, tagged))})
		equal(t, fmt.Sprint(tagged, " of 30 shown"), s.Searches["a"].Tags["cost"].Known(), shown)
		equal(t, fmt.Sprint(tagged, " of 30 shown for Latest"), s.Searches["a"].Latest.Tags["cost"].Known(), shown)
	}
	prolific := posts(0, 30, func(n int, p *saved) {
		if n < 12 {
			p.Text, p.Author = "cost", by(n%4)
		}
	})
	s, _ := analyzed(t, "", file{"a", prolific})
	equal(t, "12 posts by 4 authors shown", s.Searches["a"].Tags["cost"].Known(), false)
}

func TestPostsStandInForMissingAuthors(t *testing.T) {
	for tagged, shown := range map[int]bool{4: false, 5: true} {
		s, _ := analyzed(t, "", file{"a", posts(0, 30, func(n int, p *saved) { p.Author = nil; onCost(0, tagged)(n, p) })})
		equal(t, fmt.Sprint(tagged, " of 30 shown"), s.Searches["a"].Tags["cost"].Known(), shown)
	}
}

func TestWithheldShareDoesNotFollowFromThePool(t *testing.T) {
	tagged := onCost(28, 40) // 2 in Latest, 10 in Top
	s, _ := analyzed(t, "", file{"a", posts(0, 30, tagged)}, file{"a.top", posts(30, 60, tagged)})
	a := s.Searches["a"]
	equal(t, "the pool's count", a.Tags["cost"].Count, 12)
	equal(t, "Latest shown", a.Latest.Tags["cost"].Known(), false)
	equal(t, "Top shown", a.Top.Tags["cost"].Known(), false)
}

func TestWithheldLanguageShareDoesNotFollowFromADenominator(t *testing.T) {
	s, memo := analyzed(t, "language = 'en'\n", file{"a", posts(0, 139, func(n int, p *saved) {
		if onCost(10, 60)(n, p); n < 2 {
			p.Language = "es"
		}
	})})
	a := s.Searches["a"]
	equal(t, "in_language shown", a.InLanguage.Known(), false)
	equal(t, "50 of 137, rounded", a.Tags["cost"].Value, 0.36)
	equal(t, "the denominator", a.Tags["cost"].Of+a.Latest.Tags["cost"].Of, 0)
	prose, _, _ := strings.Cut(memo, "SHA-256")
	equal(t, "the denominator in the memo", strings.Contains(prose, "137"), false)
}

func TestOnePersonGivesOnlyVolumeAndAnOrganizationEverything(t *testing.T) {
	list := posts(0, 60, func(n int, p *saved) { p.Author = by(1); onCost(0, 2)(n, p) })
	s, memo := analyzed(t, "language = 'en'\n", file{"a", list}, file{"@acme", list})
	a := s.Searches["a"]
	for what, known := range map[string]bool{
		"authors": a.Authors.Known(), "in_language": a.InLanguage.Known(), "a tag": a.Tags["cost"].Known(),
		"likes": a.Latest.Likes.P50.Known(), "last_35_days": a.Latest.Last35Days.Known(),
	} {
		equal(t, what+" shown", known, false)
	}
	equal(t, "per_day", a.Latest.PerDay.Value, 24)
	equal(t, "span_days, to two digits", a.Latest.SpanDays.Value, 2.5)
	equal(t, "sections on the search", strings.Contains(memo, "## Engagement") || strings.Contains(memo, "## Topics"), false)
	equal(t, "the organization's tag", s.Organizations["acme"].Tags["cost"].Count, 2)
	equal(t, "the organization's likes", s.Organizations["acme"].Likes.P50.Value, 29.5)
}

func TestPostsDoNotStandInForTheAuthorOfAFromSearch(t *testing.T) {
	list := posts(0, 30, func(n int, p *saved) { p.Author = nil; onCost(0, 15)(n, p) })
	s, _ := analyzed(t, "", file{"one", list})
	equal(t, "a tag shown", s.Searches["one"].Tags["cost"].Known(), false)
}

func TestOrganizationThatIsNoLongerListedIsNotNamed(t *testing.T) {
	ws, run := imported(t, "", file{"a", posts(0, 30, nil)}, file{"@acme", posts(30, 60, nil)})
	source := strings.Replace(studyText(""), "[[organization]]\nhandle = \"acme\"\n", "", 1)
	study, err := queries.Parse("test.toml", []byte(source))
	check(t, err)
	s, _ := report(t, ws, run, study)
	_, err = export.Write(ws, run)
	check(t, err)
	equal(t, "posts on the bill", s.Cost.PostsReturned, 60)
	files, err := filepath.Glob(filepath.Join(ws.Report(run), "*"))
	check(t, err)
	for _, path := range files {
		content, err := os.ReadFile(path)
		check(t, err)
		equal(t, path+" names it", strings.Contains(string(content), "acme"), false)
	}
}
