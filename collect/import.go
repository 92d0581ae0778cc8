package collect

import (
	"context"
	"time"

	"xstudy/collect/importer"
	"xstudy/collect/store"
	"xstudy/queries"
)

// Input is importer.Input.
type Input = importer.Input

// ParseInput is importer.ParseInput.
func ParseInput(arg string, exists func(path string) bool) Input {
	return importer.ParseInput(arg, exists)
}

// Import is importer.Import.
func Import(ctx context.Context, ws store.Workspace, study *queries.Study, inputs []Input, now time.Time) (*importer.Result, error) {
	return importer.Import(ctx, ws, importer.Request{Study: study, Inputs: inputs, Now: now})
}
