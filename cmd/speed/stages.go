package main

import (
	"fmt"
	"time"

	"xstudy/analyze/report"
)

const (
	classifyLine = "classify " + studyName
	analyzeLine  = "analyze " + studyName
	trendLine    = "trend " + studyName
	digestLine   = "digest " + studyName
)

// buyLine is a command that buys the days before a midnight.
func buyLine(command string, midnight time.Time) string {
	return fmt.Sprintf("%s %s --rate %d --as-of %s", command, studyName, unlimited, midnight.Format(time.DateOnly))
}

func (b *bench) stageRows() error {
	for _, topic := range []struct{ query, name string }{{english, "mostly English"}, {japanese, "Japanese"}} {
		w, err := b.window(topic.query)
		if err != nil {
			return err
		}
		var found figures
		took, err := b.race(b.duck(w, &found), b.inCopy(w, checked(b.commands(classifyLine, analyzeLine), found.checkMemo)))
		if err != nil {
			return err
		}
		pages, err := measureFiles(w.Data(studyName))
		if err != nil {
			return err
		}
		name := fmt.Sprintf("`classify` + `analyze`, %s posts (%.0f MB), %s",
			report.Count(found.Posts), pages.megabytes(), topic.name)
		target{faster: 3, other: "DuckDB", mib: 200}.print(name, took[1], took[0])
	}

	collected, err := b.window(english)
	if err != nil {
		return err
	}
	reported, err := b.copyAfter(collected, classifyLine, analyzeLine, trendLine)
	if err != nil {
		return err
	}
	took, err := b.race(b.inCopy(collected, b.commands(classifyLine)), in(reported, b.commands("verify "+studyName)))
	if err != nil {
		return err
	}
	target{slower: 2.5, other: "`classify`"}.print("`verify`, of the English run and its trend", took[1], took[0])
	return nil
}

// firstRunRow shows whether pages are decoded once. Apart, trend must decode what classify has just decoded.
func (b *bench) firstRunRow() error {
	// A run goes on from a collection only if that is recent, so this workspace is not kept.
	w, err := b.empty(studyFile(windowDays, eightTags, english))
	if err != nil {
		return err
	}
	if _, err := b.commands(buyLine("collect", end))(w); err != nil {
		return err
	}
	took, err := b.race(
		b.inCopy(w, b.commands(buyLine("run", end))),
		b.inCopy(w, b.commands(classifyLine, analyzeLine, trendLine)),
	)
	if err != nil {
		return err
	}
	target{slower: 0.8, other: "`classify`, `analyze` and `trend` apart, which decode twice"}.
		print("A first `run` over the English posts, after collection", took[0], took[1])
	return nil
}
