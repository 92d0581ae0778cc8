package main

import (
	_ "embed"
	"encoding/json/v2"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
)

var (
	//go:embed tweets.sql
	tweetsView string
	//go:embed duckdb.sql
	duckJob string
)

// sql is a call of DuckDB that sees a workspace's posts as the view "tweets".
func (b *bench) sql(w workspace, statements string) *exec.Cmd {
	command := exec.CommandContext(b.ctx, b.duckdb, "-bail", "-csv", "-noheader")
	command.Dir = w.Data(studyName)
	command.Stdin = strings.NewReader(tweetsView + statements)
	return command
}

// figures are what both programs must agree on.
type figures struct {
	Posts, Authors int
	MedianLikes    float64
}

// duck is the job of DuckDB on all of a workspace's pages. It leaves its answer in found.
func (b *bench) duck(w workspace, found *figures) job {
	var tags []string
	for i, keywords := range eightTags {
		pattern := strings.ReplaceAll(strings.Join(keywords, "|"), "*", `\w*`)
		tags = append(tags, fmt.Sprintf(`regexp_matches(body, '\b(%s)\b') AS tag%d`, pattern, i+1))
	}
	statements := strings.Replace(duckJob, "<tags>", strings.Join(tags, ", "), 1)
	return func() (cost, error) {
		took, out, err := timed(b.sql(w, statements))
		if err != nil {
			return took, err
		}
		_, err = fmt.Sscanf(string(out), "%d,%d,%g,", &found.Posts, &found.Authors, &found.MedianLikes)
		if err != nil {
			return took, fmt.Errorf("cannot read DuckDB's answer: %w", err)
		}
		return took, nil
	}
}

// checked is some work that fails unless its result passes a check.
func checked(do work, check func(workspace) error) work {
	return func(w workspace) (cost, error) {
		took, err := do(w)
		if err != nil {
			return took, err
		}
		return took, check(w)
	}
}

func agree[T comparable](ours, ducks T) error {
	if ours != ducks {
		return fmt.Errorf("xstudy found %+v, and DuckDB %+v", ours, ducks)
	}
	return nil
}

// checkMemo compares the report of a workspace's one run, of one search.
func (f *figures) checkMemo(w workspace) error {
	reports, err := summary.LoadReadable(w.Workspace, studyName)
	if err != nil {
		return err
	}
	if len(reports) != 1 {
		return fmt.Errorf("%s has %d reports, not one", w.Dir, len(reports))
	}
	search := reports[0].Searches[reports[0].Method.Searches[0]]
	return agree(figures{search.Posts, int(search.Authors.Value), search.Latest.Likes.P50.Value}, *f)
}

// checkTrend compares the posts of the trend's days before the end.
func (f *figures) checkTrend(w workspace) error {
	data, err := os.ReadFile(filepath.Join(w.Reports(studyName), trend.File))
	if err != nil {
		return err
	}
	var written summary.Trend
	if err := json.Unmarshal(data, &written); err != nil {
		return err
	}
	posts := 0.0
	for _, day := range written.Series[longLived] {
		if day.Posts != nil && day.Date.Time().Before(end) {
			posts += *day.Posts
		}
	}
	return agree(posts, float64(f.Posts))
}
