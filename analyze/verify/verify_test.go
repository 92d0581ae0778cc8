package verify_test

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"xstudy/analyze/disclose"
	"xstudy/analyze/verify"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/erase"
	"xstudy/collect/importer"
)

const checkedStudy = `name = "checked"
question = "How do people talk about the price of their coding agents this year?"
[[search]]
name = "all"
query = "agents"
latest_pages = 100
[tags]
cost = { keywords = ["cost"], label = %q }
rare.keywords = ["tmux", "iterm2"]
`

// A checkedRun is 1,225 imported posts, 470 of them on cost, whose authors and words are chosen to be mistaken.
type checkedRun struct {
	*pipeline.Pipeline
	t           *testing.T
	run, report string
}

func newCheckedRun(t *testing.T, label string) *checkedRun {
	handles := strings.Fields("cost median claude p50 svg the 1225 media iterm2 percentile nevertheless quiet zorblatt kestrel_77")
	texts := []string{
		"How do people talk about the price of their coding agents this year?",
		"Search is not a census. Every figure is of the posts that search returned",
		"my seven helpers rewrote the parser overnight and nobody can read it now @hidden_friend https://t.co/Zx81abQ",
		"昨日の夜にエージェントを十個動かしたら請求額がとんでもないことになった", "tmux", "tmux",
	}
	names := map[int]string{20: "Velka Drumm92", 21: "Oshra Plinkett 🚀 | AI", 22: "Median Cost Daily"}
	var lines strings.Builder
	for i := range 1225 {
		handle, text, likes := fmt.Sprint("writer_", i%300), "hello", i%10
		if i < len(handles) {
			handle = handles[i]
		}
		if i < len(texts) {
			text = texts[i]
		} else if i >= 1225-470 {
			text = "the cost"
		}
		if i%400 == 399 {
			likes = 5000
		}
		fmt.Fprintf(&lines, `{"id":"%d","text":%q,"createdAt":"Mon Jul 06 %02d:%02d:00 +0000 2026","likeCount":%d,"author":{"userName":%q,"name":%q}}`+"\n",
			2073920833687912448-i, text, 23-i/60, 59-i%60, likes, handle, names[i])
	}
	c := &checkedRun{Pipeline: &pipeline.Pipeline{Dir: t.TempDir(), Simulated: true}, t: t}
	posts := c.write(filepath.Join(c.Dir, "posts.jsonl"), lines.String())
	imported, err := c.ImportFiles(t.Context(), pipeline.ImportRequest{
		Study:  c.write(filepath.Join(c.Dir, "study.toml"), fmt.Sprintf(checkedStudy, label)),
		Inputs: []importer.Input{{Sample: "all.latest", Path: posts}},
	})
	c.must(err)
	_, err = c.Classify(t.Context(), imported.Path, nil)
	c.must(err)
	reported, err := c.Analyze(t.Context(), imported.Path)
	c.must(err)
	c.run, c.report = imported.Path, filepath.Dir(reported.Path)
	return c
}

func (c *checkedRun) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *checkedRun) write(path, text string) string {
	c.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (c *checkedRun) edit(path, old, with string) (undo func()) {
	data, err := os.ReadFile(path)
	c.must(err)
	c.write(path, strings.Replace(string(data), old, with, 1))
	return func() { c.write(path, string(data)) }
}

func (c *checkedRun) verify(memo string) *pipeline.Verified {
	verified, err := c.Verify(c.t.Context(), c.run, memo)
	c.must(err)
	return verified
}

// checkLines verifies a memo of the good lines and then the bad ones, and wants failures of one kind on just the bad.
func (c *checkedRun) checkLines(kind verify.Kind, good, bad []string) *pipeline.Verified {
	lines := slices.Concat(good, bad)
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Join(lines, "\n\n"))
	c.must(err)
	verified := c.verify(c.write(filepath.Join(c.Dir, "brief.md"), text))
	for i, line := range lines {
		failed := slices.ContainsFunc(verified.Failures, func(f verify.Failure) bool { return f.Kind == kind && f.Line == 2*i+1 })
		if failed != (i >= len(good)) {
			c.t.Errorf("%q: %s failure is %v", line, kind, failed)
		}
	}
	return verified
}

func TestVerifyTellsLeaksFromCoincidences(t *testing.T) {
	c := newCheckedRun(t, "cost")
	for _, memo := range []string{"", filepath.Join(c.report, "memo.md"), filepath.Join(c.report, "memo.html")} {
		if v := c.verify(memo); !v.OK() {
			t.Errorf("untouched %q: %v", memo, v.Failures)
		}
	}
	v := c.checkLines(verify.Leak, []string{
		"Nevertheless the median cost in iTerm2 is quiet, for 1225 posts", "mail someone@zorblatt_mail.example", "@font-face and @media",
		"How do people talk about the price of their coding agents this year?",
	}, []string{
		"@cost", "@never_in_the_pages", "Velka Drumm92 said so", "so says Oshra Plinkett", "ask Zorblatt", `kestrel\_77`, "_kestrel&#95;77_", "x.com/quiet", "hidden_friend", "post 2073920833687912448", "[see](https://t.co/Zx81abQ).",
		"> Seven helpers **rewrote** the parser overnight, and nobody", "「エージェントを十個動かしたら請求額がとんでもない」",
	})
	said, _ := json.Marshal(v)
	for _, secret := range []string{"orblatt", "kestrel", "hidden_friend", "20739208", "Zx81", "parser"} {
		if strings.Contains(string(said), secret) {
			t.Errorf("the verdict quotes %q", secret)
		}
	}
}

func TestVerifyReadsAPageAsItIsShown(t *testing.T) {
	c := newCheckedRun(t, "cost")
	page := c.write(filepath.Join(c.Dir, "brief.html"), "<style>\np { width: 777px }\n</style><svg><text>777</text></svg>\n<p style=\"top: 777px\">Cost: 38.4%<sup>23</sup></p>\n<p>77%</p>\n<!-- @zorblatt -->")
	var got []string
	for _, f := range c.verify(page).Failures {
		got = append(got, fmt.Sprint(f.Kind, " at ", f.Line))
	}
	if want := []string{"leak at 6", "figure at 5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVerifyNamesChangedLabelsAndTokens(t *testing.T) {
	c := newCheckedRun(t, "cost")
	wantCause := func(want string) {
		t.Helper()
		if failures := c.verify("").Failures; len(failures) != 1 || !strings.Contains(failures[0].String(), want) {
			t.Errorf("got %v, want only %s", failures, want)
		}
	}
	tokens := c.write(filepath.Join(c.run, "tokens.json"), `{"format": 1, "usage": [{"teammate": "lead", "model": "m", "input": 5}]}`)
	wantCause("tokens: the token totals have changed")
	c.must(os.Remove(tokens))

	c.write(filepath.Join(c.run, "labels.csv"), "post,cost\np2073920833687912448,no\n")
	wantCause("labels: the table is out of date")
	_, err := c.Classify(t.Context(), c.run, nil)
	c.must(err)
	wantCause("labels: the labels have changed")
}

func TestVerifyMemoFigures(t *testing.T) {
	c := newCheckedRun(t, "cost")
	// The stored summary has no say.
	c.edit(filepath.Join(c.report, "summary.json"), "0.383673", "0.77")
	// 470 of 1,225 is 38.37%, with a Wilson interval of 35.7% to 41.1%. At 15 credits a post they cost $0.18375.
	c.checkLines(verify.Figure, []string{
		"# Cost", "38.4%, 38%, 38 percent or 0.384", "$0.18, or 18 cents", "1,225 posts, 1.2k, about 1,200",
		"36–41%, or 35.7 to 41.1%, between 36 and 41%",
		"on 2026-07-06, 6 July 2026 or July 6, in 2026", "95% intervals and the 90th percentile", "38.4% (35.7 to 41.1)", "17. GPT-57 and 3fa97c[^23]", filepath.Base(c.run),
	}, []string{
		"38.4% (33.3 to 41.1)", "77%", "39%", "470%", "$470", "$0.38", "18%", "470x", "1,226", "1,200", "2.4k", "15–41%", "2026-07-09", "9 July", "the 75th percentile", "€0.18", "777posts",
	})
}

func TestVerifyNamesTheCause(t *testing.T) {
	c := newCheckedRun(t, "cost")
	pages, _ := filepath.Glob(filepath.Join(c.run, "raw", "*", "*.json"))
	memo, summary := filepath.Join(c.report, "memo.md"), filepath.Join(c.report, "summary.json")
	for _, test := range []struct{ file, old, with, want string }{
		{pages[0], "hello", "hellp", pages[0] + ": page: "},
		{memo, "38.4%", "48.4%", "the figure 48.4% should be 38.4%"},
		{memo, "## Cost", "## Cost kestrel_77", "leak: it holds a private account's handle"},
		{summary, "0.383673", "0.5", "searches.all.tags.cost.value is 0.5, and should be 0.383673"},
		{summary, `"version": "`, `"version": "9`, "version: another version"},
		{filepath.Join(c.run, "study.toml"), `["cost"]`, `["hello"]`, "study: the table is out of date"},
	} {
		undo := c.edit(test.file, test.old, test.with)
		if got := fmt.Sprint(c.verify("").Failures); !strings.Contains(got, test.want) {
			t.Errorf("%s to %s: got %s, want %s", test.old, test.with, got, test.want)
		}
		undo()
	}
}

func TestVerifyCoversTheTrend(t *testing.T) {
	c := newCheckedRun(t, "cost")
	c.trend()
	if v := c.verify(""); !v.OK() {
		t.Fatalf("untouched: %v", v.Failures)
	}
	dir := filepath.Dir(c.report)
	for name, want := range map[string]string{"trend.md": "trend.md:", "periods.csv": "periods.csv:", "trend.csv": "trend.csv:"} {
		undo := c.edit(filepath.Join(dir, name), "2026", "2025")
		if got := fmt.Sprint(c.verify("").Failures); !strings.Contains(got, want) {
			t.Errorf("%s was edited, and the failures are %s", name, got)
		}
		undo()
	}

	// Only the later run's pages hold this account.
	c.importAndReport(20, "latecomer_55")
	if v := c.verify(""); !v.OK() || !strings.Contains(fmt.Sprint(v.Notes), "older than the study's newest run") {
		t.Errorf("a trend that is behind gave %v and %v", v.Failures, v.Notes)
	}
	c.trend()
	c.write(filepath.Join(dir, "notes.txt"), "thanks to latecomer_55")
	if !c.verify("").Leaks() {
		t.Error("a handle from another run's pages passed")
	}
}

func (c *checkedRun) trend() {
	_, err := c.Trend(c.t.Context(), filepath.Join(c.Dir, "study.toml"), 7, "")
	c.must(err)
}

// importAndReport makes another run, of one day in July, whose first post is by an account.
func (c *checkedRun) importAndReport(day int, handle string) {
	var lines strings.Builder
	for i := range 48 {
		at := time.Date(2026, 7, day, 23, 59-30*i, 0, 0, time.UTC).Format(time.RubyDate)
		fmt.Fprintf(&lines, `{"id":"%d","text":"hello","createdAt":%q,"likeCount":1,"author":{"userName":%q}}`+"\n",
			2079920833687912448+1000*day-i, at, handle)
		handle = fmt.Sprint("writer_", i)
	}
	imported, err := c.ImportFiles(c.t.Context(), pipeline.ImportRequest{
		Study:  filepath.Join(c.Dir, "study.toml"),
		Inputs: []importer.Input{{Sample: "all.latest", Path: c.write(filepath.Join(c.Dir, "more.jsonl"), lines.String())}},
	})
	c.must(err)
	_, err = c.Classify(c.t.Context(), imported.Path, nil)
	c.must(err)
	_, err = c.Analyze(c.t.Context(), imported.Path)
	c.must(err)
}

// published joins every file under reports/, in lower case.
func (c *checkedRun) published() string {
	var all strings.Builder
	c.must(filepath.WalkDir(filepath.Join(c.Dir, "reports"), func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		all.WriteString(strings.ToLower(path + string(content)))
		return err
	}))
	return all.String()
}

func (c *checkedRun) wantPublished(text string, want bool) {
	c.t.Helper()
	if strings.Contains(c.published(), text) != want {
		c.t.Errorf("whether the reports hold %q should be %t", text, want)
	}
	if v := c.verify(""); !v.OK() {
		c.t.Errorf("verify fails: %v", v.Failures)
	}
}

// reportAgain edits the study file, and reports the first run by it.
func (c *checkedRun) reportAgain(old, with string) error {
	c.edit(filepath.Join(c.Dir, "study.toml"), old, with)
	study, err := c.LoadStudy(filepath.Join(c.Dir, "study.toml"))
	c.must(err)
	_, err = c.Classify(c.t.Context(), c.run, study)
	c.must(err)
	_, err = c.Analyze(c.t.Context(), c.run)
	return err
}

func TestANameInTheStudyIsMaskedUntilItIsAllowed(t *testing.T) {
	c := newCheckedRun(t, "quiet cost, as Zorblatt and Oshra Plinkett see it")
	c.trend()
	c.wantPublished("quiet cost, as [account] and [account] see it", true)
	c.wantPublished("may_name", true)
	c.wantPublished("zorblatt", false)

	// Neither pages that lack the name nor the loss of the pages brings it back.
	c.importAndReport(20, "someone")
	c.wantPublished("plinkett", false)
	c.must(c.reportAgain("[[search]]", "may_name = ['zorblatt']\n[[search]]"))
	c.trend()
	c.wantPublished("as zorblatt and [account]", true)
	c.must(os.RemoveAll(filepath.Join(c.run, "raw")))
	_, err := c.Analyze(t.Context(), c.run)
	c.must(err)
	c.trend()
	c.wantPublished("plinkett", false)
}

func TestEarlierReportsLoseANameThatLaterPagesReveal(t *testing.T) {
	c := newCheckedRun(t, "cost, as Brindlewick sees it")
	c.wantPublished("brindlewick", true)
	c.importAndReport(20, "brindlewick")
	c.wantPublished("brindlewick", false)
}

func TestATagNamedAfterAPersonIsRefused(t *testing.T) {
	c := newCheckedRun(t, "cost")
	if err := c.reportAgain("rare.keywords", "kestrel_77.keywords"); !errors.Is(err, disclose.ErrPrivateName) {
		t.Errorf("got %v", err)
	}
	if strings.Contains(c.published(), "kestrel") {
		t.Error("the name was written")
	}
}

func TestAForgottenPersonIsALeak(t *testing.T) {
	c := newCheckedRun(t, "cost, as Oshra Plinkett sees it")
	c.trend()
	request, err := erase.ParseRequest([]string{"writer_21", "zorblatt", "quiet"}, nil)
	c.must(err)
	_, err = c.Forget(t.Context(), "checked", request, true)
	c.must(err)
	c.must(os.RemoveAll(filepath.Join(c.Dir, ".xstudy", "masked-checked.json")))
	c.must(c.reportAgain("sees", "saw"))
	c.wantPublished("plinkett", false)
	for text, leaks := range map[string]bool{
		"Oshra Plinkett": true, "ask zorblatt": true, `writer\_21`: true, "@quiet": true, "a quiet week": false,
	} {
		c.write(filepath.Join(filepath.Dir(c.report), "notes.md"), text)
		if c.verify("").Leaks() != leaks {
			t.Errorf("whether %q leaks should be %t", text, leaks)
		}
	}
}

func TestAnalyzeRefreshesExports(t *testing.T) {
	c := newCheckedRun(t, "cost")
	var paths []string
	for _, ids := range []bool{false, true} {
		exported, err := c.Export(t.Context(), c.run, ids)
		c.must(err)
		paths = append(paths, exported.Path)
	}
	c.edit(filepath.Join(c.run, "study.toml"), "rare.keywords", "panes.keywords")
	_, err := c.Classify(t.Context(), c.run, nil)
	c.must(err)
	_, err = c.Analyze(t.Context(), c.run)
	c.must(err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if c.must(err); !strings.Contains(string(data), "tag_cost,tag_panes\n") {
			t.Errorf("%s lacks the renamed tag", path)
		}
	}
}
