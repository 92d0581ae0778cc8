package main

import (
	_ "embed"
	"fmt"
	"os/exec"
	"strings"

	"xstudy/analyze/summary"
)

//go:embed duckdb.sql
var duckJob string

// figures are what both programs must agree on.
type figures struct {
	Posts, Authors int
	MedianLikes    float64
}

// A peer does the job in DuckDB, and keeps the figures that it found last.
type peer struct {
	job
	found figures
}

func (b *bench) peer(c corpus) *peer {
	var tags []string
	for i, keywords := range eightTags {
		tags = append(tags, fmt.Sprintf(`regexp_matches(body, '\b(%s)\b') AS tag%d`, strings.ReplaceAll(strings.Join(keywords, "|"), "*", `\w*`), i+1))
	}
	p := &peer{}
	p.job = func() cost {
		command := exec.CommandContext(b.ctx, b.duckdb, "-bail", "-csv", "-noheader")
		command.Dir, command.Stdin = c.Dir, strings.NewReader(strings.Replace(duckJob, "<tags>", strings.Join(tags, ", "), 1))
		took, out := timed(command)
		if _, err := fmt.Sscanf(string(out), "%d,%d,%g,", &p.found.Posts, &p.found.Authors, &p.found.MedianLikes); err != nil && took.err == nil {
			took.err = fmt.Errorf("cannot read DuckDB's answer: %w", err)
		}
		return took
	}
	return p
}

// check compares a report with what DuckDB found. DuckDB pools the samples, so a study of several has only its
// posts to compare.
func (p *peer) check(report string) error {
	s, err := summary.Load(report)
	if err != nil {
		return err
	}
	ours := p.found
	ours.Posts = s.Cost.UniquePosts
	if all := s.Searches["all"]; all != nil {
		ours = figures{all.Posts, int(all.Authors.Value), all.Latest.Likes.P50.Value}
	}
	if ours != p.found {
		return fmt.Errorf("xstudy found %+v, and DuckDB %+v", ours, p.found)
	}
	return nil
}
