package main

import (
	"fmt"
	"slices"
	"time"

	"xstudy/analyze/report"
)

// history keeps a workspace whose study was run every four weeks for some days, with no day bought twice.
func (b *bench) history(days int) (workspace, error) {
	return b.keep(fmt.Sprint("history-", days), func(w workspace) error {
		for left := days; left > 0; {
			window := (left-1)%windowDays + 1
			left -= window
			err := b.replay(w, studyFile(window, eightTags, longLived), end.AddDate(0, 0, -left))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// nextDays is the work of a scheduled job: each time it reports on one more day, and prints the digest. Its cost
// leaves out collection, whose pace is the service's.
func (b *bench) nextDays() work {
	midnight := end
	return func(w workspace) (cost, error) {
		midnight = midnight.AddDate(0, 0, 1)
		if _, err := b.commands(buyLine("collect", midnight))(w); err != nil {
			return cost{}, err
		}
		return b.commands(buyLine("run", midnight), digestLine)(w)
	}
}

// keywordEdits is the work of tagging the history again, each time with one more keyword.
func (b *bench) keywordEdits() work {
	tags := slices.Clone(eightTags)
	return func(w workspace) (cost, error) {
		tags[0] = append(slices.Clone(tags[0]), fmt.Sprint("edit", len(tags[0])))
		if err := w.writeStudy(studyFile(windowDays, tags, longLived)); err != nil {
			return cost{}, err
		}
		return b.commands(trendLine)(w)
	}
}

func (b *bench) historyRows() error {
	kept, err := b.history(historyDays)
	if err != nil {
		return err
	}
	// The first trend brings the caches up to the binary that is being timed.
	long, err := b.copyAfter(kept, trendLine, digestLine)
	if err != nil {
		return err
	}
	if err := b.oneDayRows(long); err != nil {
		return err
	}
	edited, err := b.copyOf(long)
	if err != nil {
		return err
	}
	var found figures
	took, err := b.race(
		b.duck(kept, &found),
		in(long, checked(b.nextDays(), found.checkTrend)),
		in(edited, checked(b.keywordEdits(), found.checkTrend)),
	)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("One new day on %s posts over two years: `run` after collection, and `digest`",
		report.Count(found.Posts))
	target{faster: 20, other: "DuckDB on all the pages", mib: 500}.print(name, took[1], took[0])
	target{faster: 2.5, other: "DuckDB"}.print("`trend` on that history after a keyword edit", took[2], took[0])
	return nil
}

func (b *bench) oneDayRows(long workspace) error {
	kept, err := b.history(61)
	if err != nil {
		return err
	}
	short, err := b.copyAfter(kept, trendLine)
	if err != nil {
		return err
	}
	day := end.AddDate(0, 0, -7).Format(time.DateOnly)
	for _, command := range []string{"why", "posts"} {
		look := b.commands(fmt.Sprintf("%s %s --day %s", command, studyName, day))
		took, err := b.race(in(long, look), in(short, look))
		if err != nil {
			return err
		}
		target{slower: 2, other: "on two months"}.print("`"+command+"` for one day, on two years", took[0], took[1])
	}
	return nil
}
