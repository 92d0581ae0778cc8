// Package transcript totals the model tokens in Claude Code transcripts: the other bill of a study that an
// agent team ran.
//
// Transcripts hold whole conversations and the totals are published, so only counts and short names leave this
// package. The format is Claude Code's own and may change, so a line that makes no sense is counted and passed over.
package transcript

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"xstudy/queries/hint"
)

// Usage is what one teammate spent on one model. Output is a lower bound: some requests never get a final count.
type Usage struct {
	Teammate   string `json:"teammate"`
	Model      string `json:"model"`
	Requests   int64  `json:"requests"`
	Input      int64  `json:"input"`
	Output     int64  `json:"output"`
	CacheWrite int64  `json:"cache_write"`
	CacheRead  int64  `json:"cache_read"`
}

// Totals is the usage in a set of transcripts.
type Totals struct {
	Usage        []Usage `json:"usage"` // by teammate, then model
	Files        int     `json:"files"`
	SkippedLines int     `json:"skipped_lines"` // lines that could not be understood
}

const whereHint = "give a session's transcript, such as ~/.claude/projects/PROJECT/SESSION.jsonl, or its folder"

// Read totals the transcripts at paths. A folder stands for the .jsonl files under it, and SESSION.jsonl
// brings SESSION/subagents with it. A request counts once however often it is written, and the order of paths
// changes nothing. A line over 64 MB is an error, and so is finding no usage at all.
func Read(ctx context.Context, paths []string) (Totals, error) {
	files, err := find(ctx, paths)
	if err != nil {
		return Totals{}, err
	}
	book := newLedger()
	for _, file := range files {
		err = book.read(ctx, file)
		if err != nil {
			return Totals{}, err
		}
	}
	if len(book.requests) == 0 {
		return Totals{}, hint.With(errors.New("found no token usage in the transcripts given"), whereHint)
	}
	return Totals{Usage: book.usage(), Files: len(files), SkippedLines: book.skipped}, nil
}

func (l *ledger) usage() []Usage {
	type row struct{ teammate, model string }
	sums := map[row]Usage{}
	for _, r := range l.requests {
		key := row{r.by.name, r.model}
		u := sums[key]
		u.Teammate = key.teammate
		u.Model = key.model
		u.Requests++
		u.Input += int64(r.Input)
		u.Output += int64(r.Output)
		u.CacheWrite += int64(r.CacheWrite)
		u.CacheRead += int64(r.CacheRead)
		sums[key] = u
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b Usage) int {
		return cmp.Or(cmp.Compare(a.Teammate, b.Teammate), cmp.Compare(a.Model, b.Model))
	})
}
