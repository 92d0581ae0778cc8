package main

import (
	"fmt"
	"path/filepath"

	"xstudy/analyze/trend"
)

// A pair is a small workspace and a large one.
type pair struct{ small, large workspace }

// runs gives a pair with one run each, of a tenth of the English posts and of all, after some commands.
func (b *bench) runs(lines ...string) (pair, error) {
	return b.pairAfter(
		func() (workspace, error) { return b.window(tenth) },
		func() (workspace, error) { return b.window(english) },
		lines,
	)
}

func (b *bench) pairAfter(small, large func() (workspace, error), lines []string) (pair, error) {
	var copies []workspace
	for _, find := range []func() (workspace, error){small, large} {
		kept, err := find()
		if err != nil {
			return pair{}, err
		}
		copied, err := b.copyAfter(kept, lines...)
		if err != nil {
			return pair{}, err
		}
		copies = append(copies, copied)
	}
	return pair{copies[0], copies[1]}, nil
}

// pairRow times some work in copies of a pair, by the bytes at a path within them.
func (b *bench) pairRow(name string, p pair, reads string, do work) error {
	return b.scaling(name+", by the bytes of `"+reads+"`",
		sized{b.inCopy(p.small, do), filepath.Join(p.small.Dir, reads)},
		sized{b.inCopy(p.large, do), filepath.Join(p.large.Dir, reads)})
}

func (b *bench) commandRows() error {
	reported, err := b.runs(classifyLine, analyzeLine, trendLine)
	if err != nil {
		return err
	}
	// The simulator's first account is the most prolific one of every topic.
	for _, command := range []string{"forget --yes --author sim_user1", "export", "phrases", "label", "posts"} {
		if err := b.pairRow("`"+command+"`", reported, "data", b.commands(command+" "+studyName)); err != nil {
			return err
		}
	}
	return nil
}

// markets gives a pair with a tenth of the wide study's searches and with all, after some commands.
func (b *bench) markets(lines ...string) (pair, error) {
	wide := func(searches int) func() (workspace, error) {
		file := studyFile(wideDays, brandTags(), wideQueries(searches)...)
		return func() (workspace, error) { return b.collected(fmt.Sprint("wide-", searches), file) }
	}
	return b.pairAfter(wide(wideSearches/10), wide(wideSearches), lines)
}

func (b *bench) wideRows() error {
	// A browser opens a page of this many megabytes in a second or two.
	const largestPage = 5
	collected, err := b.markets()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("A first `trend`, of %d and %d searches with %d tags", wideSearches/10, wideSearches, wideTags)
	if err := b.pairRow(name, collected, "data", b.commands(trendLine)); err != nil {
		return err
	}
	trended, err := b.markets(trendLine)
	if err != nil {
		return err
	}
	trendFile := filepath.Join("reports", studyName, trend.File)
	if err := b.pairRow("`digest` of those", trended, trendFile, b.commands(digestLine)); err != nil {
		return err
	}
	page, err := measureFiles(filepath.Join(trended.large.Reports(studyName), "trend.html"))
	if err != nil {
		return err
	}
	printRow("The larger one's `trend.html`", fmt.Sprintf("**%.2f MB**", page.megabytes()),
		fmt.Sprintf("at most %d MB", largestPage), page.megabytes() <= largestPage)
	return nil
}
