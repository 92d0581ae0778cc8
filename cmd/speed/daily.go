package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strconv"

	"xstudy/analyze/report"
	"xstudy/queries"
)

// daily keeps a workspace in which the shipped weekly study was run every day, and its reports committed to git.
func (b *bench) daily(runs int) (workspace, error) {
	const shipped = "agent-teams-weekly"
	file, err := fs.ReadFile(queries.Shipped(), shipped+".toml")
	if err != nil {
		return workspace{}, err
	}
	file = bytes.Replace(file, []byte(strconv.Quote(shipped)), []byte(strconv.Quote(studyName)), 1)
	return b.keep(fmt.Sprint("daily-", runs), func(w workspace) error {
		for ago := runs - 1; ago >= 0; ago-- {
			if err := b.replay(w, file, end.AddDate(0, 0, -ago)); err != nil {
				return err
			}
			if err := b.commitReports(w); err != nil {
				return err
			}
		}
		return b.git(w, "gc")
	})
}

func (b *bench) commitReports(w workspace) error {
	for _, args := range [][]string{{"init"}, {"add", "reports"}, {"commit", "--message", "Daily run"}} {
		if err := b.git(w, args...); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) git(w workspace, args ...string) error {
	settings := []string{
		"-C", w.Dir, "-c", "user.name=speed", "-c", "user.email=speed@example.com",
		"-c", "commit.gpgSign=false", "-c", "maintenance.auto=false",
	}
	_, err := output(exec.CommandContext(b.ctx, "git", append(settings, args...)...))
	return err
}

func (b *bench) dailyRows() error {
	var jobs []job
	for _, runs := range []int{364, 29} {
		kept, err := b.daily(runs)
		if err != nil {
			return err
		}
		w, err := b.copyAfter(kept, trendLine, digestLine)
		if err != nil {
			return err
		}
		jobs = append(jobs, b.inCopy(w, b.commands(buyLine("run", end.AddDate(0, 0, 1)))))
	}
	took, err := b.race(jobs...)
	if err != nil {
		return err
	}
	target{slower: 2, other: "the 30th"}.print("The 365th daily `run` of the shipped weekly study", took[0], took[1])
	return b.diskRows()
}

// diskRows tell what a year of daily runs leaves behind.
func (b *bench) diskRows() error {
	w, err := b.daily(364)
	if err != nil {
		return err
	}
	runs, err := w.Runs(studyName)
	if err != nil {
		return err
	}
	bought := 0
	for _, run := range runs {
		attempts, err := run.ReadLog()
		if err != nil {
			return err
		}
		bought += attempts.Tally().Posts
	}
	printFact(fmt.Sprintf("Bought by %d daily runs", len(runs)), fmt.Sprintf("%s posts", report.Count(bought)))
	for _, folder := range []string{"data", "reports", ".git"} {
		use, err := measureFiles(filepath.Join(w.Dir, folder))
		if err != nil {
			return err
		}
		printFact("They leave in `"+folder+"`", fmt.Sprintf("%.1f MB in %s paths, or %.1f KB a post",
			use.megabytes(), report.Count(use.paths), float64(use.bytes)/1000/float64(bought)))
	}
	return nil
}
