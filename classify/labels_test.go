package classify_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
)

// labelRun has 400 posts. 20 say giveaway, and 100 others say cat.
func labelRun(t *testing.T) (*store.Run, *queries.Study) {
	study := must(queries.Parse("pets.toml", append(studyOf("", "query = 'pets'").Source, "cats.keywords = ['cat']"...)))
	texts := slices.Concat(
		slices.Repeat([]string{"a giveaway"}, 20), slices.Repeat([]string{"a cat"}, 100),
		slices.Repeat([]string{"pets &amp; more"}, 280))
	return stored(t.TempDir(), study, store.Outcome{}, saying(texts...)), study
}

// editSheet calls edit on each row below the header, whose cells are post, text, ads and cats.
func editSheet(t *testing.T, run *store.Run, edit func(number int, cells []string)) {
	t.Helper()
	rows := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(run.Path(store.SheetFile))))).ReadAll())
	for number, cells := range rows[1:] {
		edit(number, cells)
	}
	var out bytes.Buffer
	equal(t, "writing", csv.NewWriter(&out).WriteAll(rows), nil)
	equal(t, "saving", run.WriteFile(store.SheetFile, out.Bytes()), nil)
}

func truthfully(text, word string) string {
	if strings.Contains(text, word) {
		return "yes"
	}
	return "no"
}

// yesShare is the share of a tag's answers that are yes, with each weighted by how it was drawn.
func yesShare(labels []table.Label, tag int) float64 {
	var yes, all float64
	for _, label := range labels {
		if label.Yes.Has(tag) {
			yes += 1 / label.Boost
		}
		if label.Yes.Has(tag) || label.No.Has(tag) {
			all += 1 / label.Boost
		}
	}
	return yes / all
}

func TestExtraPostsOfATagAreWeightedBack(t *testing.T) {
	run, study := labelRun(t)
	equal(t, "the first draw", must(classify.DrawLabels(t.Context(), run, study, 100, "")), classify.Drawn{Posts: 100})
	editSheet(t, run, func(_ int, cells []string) {
		cells[2] = truthfully(cells[1], "giveaway")
		cells[3] = truthfully(cells[1], "cat")
	})
	equal(t, "the second draw", must(classify.DrawLabels(t.Context(), run, study, 10, "ads")),
		classify.Drawn{Posts: 10, Tagged: 10, Kept: 100})
	// The reader answers the new rows for their own tag alone, and stops before the last two.
	seen := map[string]bool{}
	editSheet(t, run, func(number int, cells []string) {
		equal(t, "a post that is listed twice", seen[cells[0]], false)
		seen[cells[0]] = true
		equal(t, "an answer that was kept", cells[3] != "", number < 100)
		equal(t, "an escape", strings.Contains(cells[1], "&amp;"), false)
		if number >= 100 && number < 108 {
			cells[2] = truthfully(cells[1], "giveaway")
		}
	})
	edited := must(queries.Parse("pets.toml", bytes.Replace(study.Source, []byte("giveaway"), []byte("more"), 1)))
	for _, s := range []*queries.Study{study, edited} {
		labels := must(classify.Build(t.Context(), run, s)).Table.Origin.Labels
		// 20 of the 400 posts are giveaways, whatever the keywords say now.
		equal(t, "giveaways in 10,000", math.Round(10_000*yesShare(labels, 0)), 500)
		cats := yesShare(labels, 1)
		if math.Abs(cats-0.25) > 0.1 {
			t.Errorf("cats have the share %v, want about 0.25", cats)
		}
	}
}

func TestNewSheetForATagStartsWithOrdinaryPosts(t *testing.T) {
	run, study := labelRun(t)
	drawn := must(classify.DrawLabels(t.Context(), run, study, 50, "cats"))
	equal(t, "the draw", drawn, classify.Drawn{Posts: 100, Tagged: 50})
	equal(t, "the rest", must(classify.DrawLabels(t.Context(), run, study, 1000, "")).Posts, 300)
	equal(t, "nothing more", must(classify.DrawLabels(t.Context(), run, study, 1, "cats")).Posts, 0)
}

func TestTroubleWithTheSheetIsANote(t *testing.T) {
	run, study := labelRun(t)
	for _, c := range []struct {
		sheet, note string
		labels      int
	}{
		{"", "has no answers", 0},
		{"post,text,ads\np1000,a,\n", "has no answers", 0},
		{"post,text,ads\np1000,a,maybe\np999,b,no\n", `row 2, column "ads"`, 1},
		{"post,text,ads\np1,a,no\np999,b,no\n", "not in the table", 1},
		{"PK\x03\x04", "no header row", 0},
	} {
		equal(t, "saving", run.WriteFile(store.SheetFile, []byte(c.sheet)), nil)
		result := must(classify.Build(t.Context(), run, study))
		if len(result.Table.Origin.Labels) != c.labels || !strings.Contains(strings.Join(result.Notes, " "), c.note) {
			t.Errorf("%q: got %d labels and the notes %q", c.sheet, len(result.Table.Origin.Labels), result.Notes)
		}
	}
}
