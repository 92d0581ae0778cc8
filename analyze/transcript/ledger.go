package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"

	"xstudy/queries/hint"
)

const maxLineMB = 64

// counts are 32 bits wide so that a negative or absurd one fails to decode, and no sum overflows.
type counts struct {
	Input      uint32 `json:"input_tokens"`
	Output     uint32 `json:"output_tokens"`
	CacheWrite uint32 `json:"cache_creation_input_tokens"`
	CacheRead  uint32 `json:"cache_read_input_tokens"`
}

type line struct {
	RequestID   string `json:"requestId"`
	IsSidechain bool   `json:"isSidechain"`
	Message     struct {
		ID    string  `json:"id"`
		Model string  `json:"model"`
		Usage *counts `json:"usage"`
	} `json:"message"`
}

type request struct {
	counts
	by    teammate
	model string
}

// A ledger holds each request once, by its message id.
type ledger struct {
	requests map[string]request
	skipped  int
	lines    *bufio.Reader // not a Scanner, which searches a long line again after every short read
}

func newLedger() *ledger {
	return &ledger{requests: map[string]request{}, lines: bufio.NewReaderSize(nil, maxLineMB<<20)}
}

func (l *ledger) read(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read a transcript: %w", err)
	}
	defer file.Close()

	by := owner(path)
	l.lines.Reset(asUTF8(file))
	for ctx.Err() == nil {
		text, err := l.lines.ReadSlice('\n')
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return hint.With(fmt.Errorf("%s has a line over %d MB", path, maxLineMB),
				"leave that file out, or give a copy without the line")
		case err != nil && !errors.Is(err, io.EOF):
			return fmt.Errorf("cannot read a transcript: %w", err)
		}
		text = bytes.TrimSpace(text)
		if len(text) > 0 && !l.enter(text, by) {
			l.skipped++
		}
		if errors.Is(err, io.EOF) {
			break
		}
	}
	return ctx.Err()
}

// enter records a line's usage, if it has any, and reports whether the line was understood.
func (l *ledger) enter(text []byte, by teammate) bool {
	var entry line
	// Claude Code may cut a tool's output in the middle of a character. The line's usage counts all the same.
	if json.Unmarshal(text, &entry, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return false
	}
	usage := entry.Message.Usage
	if usage == nil || entry.Message.Model == "<synthetic>" {
		return true
	}
	id := cmp.Or(entry.Message.ID, entry.RequestID)
	if id == "" {
		return false
	}
	if entry.IsSidechain && by.claim == mainChain {
		by = someSubagent()
	}

	r, seen := l.requests[id]
	if !seen || by.outranks(r.by) {
		r.by = by
		r.model = cmp.Or(identifier(entry.Message.Model), "unknown")
	}
	// A request is written again as its answer grows.
	r.counts = counts{
		Input:      max(r.Input, usage.Input),
		Output:     max(r.Output, usage.Output),
		CacheWrite: max(r.CacheWrite, usage.CacheWrite),
		CacheRead:  max(r.CacheRead, usage.CacheRead),
	}
	l.requests[id] = r
	return true
}
