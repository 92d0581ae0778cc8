package pipeline_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"xstudy/analyze/verify"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect"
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
	study, err := c.LoadStudy(c.write(filepath.Join(c.Dir, "study.toml"), fmt.Sprintf(checkedStudy, label)))
	c.must(err)
	imported, err := c.Import(t.Context(), study, []collect.Input{{Sample: "all.latest", Path: c.write(filepath.Join(c.Dir, "posts.jsonl"), lines.String())}})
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
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Join(lines, "\nand so\n"))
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
	if !newCheckedRun(t, "cost, as zorblatt sees it").verify("").Leaks() {
		t.Error("a handle typed into a label passed")
	}
}

func TestVerifyReadsAPageAsItIsShown(t *testing.T) {
	c := newCheckedRun(t, "cost")
	page := c.write(filepath.Join(c.Dir, "brief.html"), "<style>\np { width: 777px }\n</style><svg><text>777</text></svg>\n<p style=\"top: 777px\">38.4%<sup>23</sup></p>\n<p>77%</p>\n<!-- @zorblatt -->")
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
		"38.4%, 38%, 38 percent or 0.384", "$0.18, or 18 cents", "1,225 posts, 1.2k, about 1,200", "36–41%, or 35.7 to 41.1%, between 36 and 41%",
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

func TestExportDropsRareRowsAndTags(t *testing.T) {
	c := newCheckedRun(t, "cost")
	exported, err := c.Export(t.Context(), c.run, false)
	c.must(err)
	file, err := os.Open(exported.Path)
	c.must(err)
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	c.must(err)
	got := map[string]int{}
	for _, record := range records[1:] {
		got[strings.Join(record, ",")]++
	}
	// Three posts have 5,000 likes, two of them on cost. Every tenth has none, 47 of them on cost. Two authors say tmux.
	const start, unknown = "all.latest,2026-07,", ",unknown,unknown,unknown,"
	want := map[string]int{
		start + "0" + unknown + "1,": 47, start + "0" + unknown + "0,": 123 - 47,
		start + "1 to 9" + unknown + "1,": 470 - 47 - 2, start + "1 to 9" + unknown + "0,": 755 - 76 - 1,
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || exported.Dropped != 3 {
		t.Errorf("dropped %d, and kept %v; want 3 and %v", exported.Dropped, got, want)
	}
}
