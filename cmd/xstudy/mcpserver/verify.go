package mcpserver

import (
	"context"
	"path/filepath"

	"xstudy/analyze/verify"
	"xstudy/cmd/xstudy/pipeline"
)

type verifyArgs struct {
	runArgs
	Memo string `json:"memo,omitempty" jsonschema:"a Markdown file written from the run's report, such as brief.md"`
}

// verified gives each failure in a line, and each of their mends once.
type verified struct {
	OK              bool     `json:"ok"`
	Leaks           bool     `json:"leaks"`
	Failures        []string `json:"failures,omitempty"`
	FailuresLeftOut int      `json:"failures_left_out,omitzero"`
	Hints           []string `json:"hints,omitempty"`
	Notes           []string `json:"notes,omitempty"`
	NotesLeftOut    int      `json:"notes_left_out,omitzero"`
}

func (s *server) verify(ctx context.Context, p *pipeline.Pipeline, in verifyArgs) (view[verified], error) {
	run, err := s.run(in.Run)
	if err == nil && in.Memo != "" {
		err = s.public(in.Memo, memoExtension)
	}
	if err != nil {
		return nil, err
	}
	all, err := p.Verify(ctx, run, in.Memo)
	if err != nil {
		return nil, err
	}
	return func(keep int) verified {
		failures, leftOut := first(all.Failures, keep)
		out := verified{OK: all.OK(), Leaks: all.Leaks(), FailuresLeftOut: leftOut, Hints: verify.Mends(failures)}
		for _, failure := range failures {
			if relative, err := filepath.Rel(p.Dir, failure.File); err == nil {
				failure.File = relative
			}
			out.Failures = append(out.Failures, failure.String())
		}
		// Notes get only the room that failures leave.
		out.Notes, out.NotesLeftOut = first(all.Notes, keep-len(failures))
		return out
	}, nil
}
