package demo_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/simulator"
	"xstudy/queries"
)

// faults lists what is wrong with a page, each line starting with the kind of fault.
func (v view) faults() (faults []string) {
	if v.Charts == 0 || v.Flat > 0 {
		faults = append(faults, fmt.Sprintf("charts: %d of %d have no size", v.Flat, v.Charts))
	}
	for kind, found := range map[string][]string{
		"fetches": v.fetches, "scrolls": v.Sideways, "active": v.Active, "clipped": v.Clipped,
	} {
		if len(found) > 0 {
			faults = append(faults, fmt.Sprintf("%s: %q", kind, found))
		}
	}
	return faults
}

func TestPagesInABrowser(t *testing.T) {
	browser := startBrowser(t)
	reported := runDemo(t, t.TempDir())
	weekly, _ := filepath.Glob(filepath.Join(filepath.Dir(reported.Trend), "*", "memo.md"))
	if len(weekly) == 0 {
		t.Fatal("the demo wrote no weekly memo")
	}

	pages := map[string]string{"memo": reported.Path, "weekly memo": weekly[len(weekly)-1], "trend": reported.Trend}
	for name, page := range pages {
		t.Run("the demo's "+name+" stands alone and fits a phone", func(t *testing.T) {
			for _, fault := range look(browser, t, page).faults() {
				t.Error(fault)
			}
		})
	}

	t.Run("users' text stays text", func(t *testing.T) {
		awkward := func(what string) string {
			return "=" + what + " <script>alert(1)</script> a|b [c](d)\nnext " + strings.Repeat("w", 150)
		}
		seen := look(browser, t, memoOf(t, awkward("question"), awkward("label"), `"`+awkward("query")+`"`))
		for _, fault := range seen.faults() {
			t.Error(fault)
		}
		shown := func(what string) string { return strings.ReplaceAll(awkward(what), "\n", " ") }
		for _, what := range []string{"question", "label", "query"} {
			if !strings.Contains(seen.Text, shown(what)) {
				t.Errorf("the page does not show the %s as it was written", what)
			}
		}
		if !slices.Contains(seen.Cells, shown("label")) {
			t.Error("no table has the label whole in one cell")
		}
	})

	t.Run("a long Japanese label fits a phone", func(t *testing.T) {
		label := strings.Repeat("料金と利用上限についての不満、", 4)
		for _, fault := range look(browser, t, memoOf(t, label, label, "agent teams")).faults() {
			t.Error(fault)
		}
	})

	t.Run("the checks notice a spoiled page", func(t *testing.T) {
		sound, err := os.ReadFile(strings.TrimSuffix(reported.Path, ".md") + ".html")
		if err != nil {
			t.Fatal(err)
		}
		for _, spoiled := range []struct{ kind, markup string }{
			{"charts", "<style>main svg { height: 0 }</style>"},
			{"charts", "<style>main svg * { display: none }</style>"},
			{"clipped", "<style>main svg text { font-size: 30px }</style>"},
			{"fetches", `<link rel="stylesheet" href="more.css">`},
			{"scrolls", `<p style="width: 400px">wide</p>`},
			{"scrolls", "<style>table { min-width: 400px }</style>"},
			{"active", `<a href="d">c</a>`},
		} {
			dir := t.TempDir()
			page := strings.Replace(string(sound), "</main>", spoiled.markup+"</main>", 1)
			if err := os.WriteFile(filepath.Join(dir, "memo.html"), []byte(page), 0o600); err != nil {
				t.Fatal(err)
			}
			faults := look(browser, t, filepath.Join(dir, "memo.md")).faults()
			if !slices.ContainsFunc(faults, func(fault string) bool { return strings.HasPrefix(fault, spoiled.kind) }) {
				t.Errorf("with %s the faults are %q, want one of kind %s", spoiled.markup, faults, spoiled.kind)
			}
		}
	})
}

// memoOf runs a study of one search and one tag against the simulator.
func memoOf(t *testing.T, question, label, query string) string {
	t.Helper()
	study, err := queries.Parse("awkward.toml", fmt.Appendf(nil, `name = "awkward"
question = %q

[[search]]
name = "all"
query = %q
latest_pages = 10

[tags.cost]
label = %q
keywords = ["cost*", "token*"]
`, question, query, label))
	if err != nil {
		t.Fatal(err)
	}
	world := simulator.AgentTeams(1)
	world.Topics[0].Query = query
	now := func() time.Time { return time.Date(2026, time.September, 29, 9, 0, 0, 0, time.UTC) }
	service := simulator.New(world, simulator.Config{Now: now, Rate: -1})
	p := pipeline.Pipeline{Dir: t.TempDir(), Key: "simulated-key", Transport: service, Now: now, Simulated: true}
	_, reported, err := p.Run(t.Context(), study, pipeline.CollectOptions{Rate: 1e6})
	if err != nil {
		t.Fatal(err)
	}
	return reported.Path
}
