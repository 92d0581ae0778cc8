package transcript

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/queries/hint"
)

const extension = ".jsonl"

// find lists the transcripts at paths, each once, in order.
func find(ctx context.Context, paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		found, err := walk(ctx, path)
		if err != nil {
			return nil, hint.With(fmt.Errorf("cannot read transcripts: %w", err), whereHint)
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func walk(ctx context.Context, path string) (files []string, err error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	subagents := filepath.Join(strings.TrimSuffix(root, extension), "subagents")
	_, err = os.Stat(subagents)
	if err == nil && strings.HasSuffix(root, extension) {
		files, err = walk(ctx, subagents)
		if err != nil {
			return nil, err
		}
	}
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Type().IsRegular() && (file == root || strings.HasSuffix(file, extension)) {
			files = append(files, file)
		}
		return ctx.Err()
	})
	return files, err
}

func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }
