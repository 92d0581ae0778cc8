package memo_test

import (
	"fmt"
	"strings"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/memo"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// monday is 5 January 2026.
const monday calendar.Day = 20458

func share(value, low, high float64) summary.Share {
	return summary.Share{Estimate: estimate.New(value, low, high)}
}

// counted makes a summary in which every search has 10 posts on each day, and every tag a quarter of them.
func counted(searches, tags, days int) *summary.Summary {
	s := &summary.Summary{Study: "study", Run: "run", Searches: map[string]*summary.Search{}}
	s.Method.Language = "zh"
	shares := map[string]summary.Share{}
	for n := 1; n <= tags; n++ {
		tag := summary.Tag{
			Name: fmt.Sprint("tag", n), Label: fmt.Sprint("topic ", n), Language: "zh", Keywords: []string{"word"},
		}
		s.Method.Tags = append(s.Method.Tags, tag)
		shares[tag.Name] = share(.25, .2, .3)
	}
	latest := summary.Latest{PerDay: estimate.New(10, 10, 10), Averaged: true, Posts: 10 * days}
	latest.Window = calendar.Window{From: monday, To: monday + calendar.Day(days)}
	for date := latest.Window.From; date < latest.Window.To; date++ {
		latest.Days = append(latest.Days, summary.Day{Date: date, Posts: new(10.0), How: store.Counted})
	}
	for n := 1; n <= searches; n++ {
		name := fmt.Sprint("search", n)
		s.Method.Searches = append(s.Method.Searches, name)
		s.Searches[name] = &summary.Search{
			Posts: 10 * days, Tags: shares, InLanguage: share(.04, .03, .05), Latest: new(latest),
		}
	}
	return s
}

func render(t *testing.T, s *summary.Summary, file string) string {
	t.Helper()
	files, err := memo.Render(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(files[file])
}

func TestWording(t *testing.T) {
	compare := func(ratio, same estimate.Estimate, ratioLean, sameLean summary.Lean) func(*summary.Search) {
		return func(s *summary.Search) {
			s.Comparisons = []summary.Comparison{{
				By: summary.ByTag, Name: "tag1", Ratio: ratio, SameAuthor: same,
				RatioVerdict: ratioLean, SameAuthorVerdict: sameLean,
			}}
		}
	}
	triple := estimate.New(3, 2, 4)
	level := estimate.New(1, .75, 1.25)
	for name, c := range map[string]struct {
		change      func(*summary.Search)
		want, never string
	}{
		"a count is exact": {
			func(s *summary.Search) { s.Latest.UsualDay = &summary.Range{Low: 8, High: 12} },
			"averaged 10 posts a day, 5 to 18 January 2026. A usual day had 8 to 12", "(10 to 10)",
		},
		"imported days are a lower bound": {
			func(s *summary.Search) { s.Latest.Imported = true }, "averaged at least 10 posts a day", "| 10 |",
		},
		"a share names what it is of": {
			func(*summary.Search) {},
			"| Topic | Share of posts in Chinese |\n| --- | ---: |\n| topic 1 | 25% (20% to 30%) |", "## Groups",
		},
		"a withheld topic has no row": {
			func(s *summary.Search) { s.Tags["tag1"] = summary.NoShare(estimate.FewAuthors) },
			"No share is shown for topic 1: too few authors.", "| topic 1",
		},
		"a filter says what it dropped": {
			func(s *summary.Search) {
				s.Dropped = []summary.Dropped{{Filter: "require", Posts: summary.NewNumber(1200)}}
			},
			"| search1 | `require` | 1,200 |", "exclude_tags",
		},
		"too few labels say how many more": {
			func(s *summary.Search) {
				none := estimate.Withhold(estimate.FewPosts)
				s.Labels = map[string]summary.Accuracy{
					"tag1": {Labelled: 9, Precision: none, Recall: none, Corrected: none, MoreNeeded: 40, MoreOfTag: true},
				}
			},
			"Label about 40 more with `xstudy label data/study/run --size 40 --tag tag1`", "| Precision",
		},
		"a difference comes with the same-author check": {
			compare(triple, level, summary.Higher, summary.Level), "1 (0.75 to 1.25) times", "no clear difference for",
		},
		"no difference is only named": {
			compare(level, level, summary.Level, summary.Level),
			"no clear difference for posts on “topic 1”", "times the likes",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := counted(1, 2, 14)
			c.change(s.Searches["search1"])
			text := render(t, s, memo.File)
			if !strings.Contains(text, c.want) || strings.Contains(text, c.never) {
				t.Errorf("want %q and never %q in:\n%s", c.want, c.never, text)
			}
		})
	}
}

func TestTheLargestStudyHasAMemoThatOpens(t *testing.T) {
	const mostBytes = 2 << 20
	for _, s := range []*summary.Summary{counted(100, 256, 28), counted(8, 256, 3653)} {
		size := len(render(t, s, "memo.html"))
		t.Logf("%d searches: %d bytes", len(s.Searches), size)
		if size > mostBytes {
			t.Errorf("with %d searches, memo.html has %d bytes", len(s.Searches), size)
		}
	}
}
