// Package jsonfile finds the posts in JSON that people and their tools saved.
//
// It goes by content, never by a wrapper's keys. It keeps every whole post that it can find, and names each place
// where posts may have been lost, so that damage is never silent.
package jsonfile

import (
	"context"
	"fmt"
	"io"
	"math"

	"xstudy/collect/importer/record"
	"xstudy/queries/hint"
)

// The limits of a file. Its size, and the length of its lines, arrays and wrappers, have none.
const (
	// MaxValueBytes bounds one string or one post. Larger pages and wrappers are read piece by piece.
	MaxValueBytes = 8 << 20
	// MaxDepth bounds the arrays and objects around a post.
	MaxDepth = 64
	// A file is given up once it has had this many objects more than a thousand for each entry.
	maxSpareObjects = 200_000
)

// A File is JSON text to be read.
type File struct {
	Text    io.Reader
	Options record.Options
	// Includes are the accounts and originals that a tool saved apart from the posts. It may be nil.
	Includes *Includes
}

// Read passes what it finds to emit, in file order and on the caller's goroutine, and counts the responses that
// listed no posts. Entry.List numbers the file's lists from 1: each page or array is one, and so is each run of bare
// posts. An entry's Post is valid only during the call.
// An error from the text, emit or ctx ends the reading and is returned as it is.
func (f File) Read(ctx context.Context, emit func(record.Entry) error) (emptyPages int, err error) {
	src := openSource(ctx, f.Text)
	defer src.close()
	joined := joiner{emit: emit}
	if err := readInBatches(src, f, joined.add); err != nil {
		return joined.emptyPages, err
	}
	return joined.emptyPages, src.err
}

// A joiner passes on the findings of a file's batches, in order.
type joiner struct {
	emit                         func(record.Entry) error
	emptyPages, objects, entries int
	// lastList is the walker's name for the latest list, and lists is its number.
	lastList, lists uint64
}

func (j *joiner) add(found findings) error {
	j.emptyPages += found.emptyPages
	j.objects += found.objects
	j.entries += len(found.entries)
	for _, entry := range found.entries {
		if entry.Problem == "" && entry.List != j.lastList {
			j.lastList = entry.List
			j.lists = min(j.lists+1, math.MaxUint32)
		}
		entry.List = j.lists
		if err := j.emit(entry); err != nil {
			return err
		}
	}
	if j.objects > maxSpareObjects+1000*j.entries {
		return hint.With(fmt.Errorf("%w: given up after %d objects that are no posts", record.ErrLimit, j.objects),
			"check that the file is the one you meant")
	}
	return nil
}

// pastLimit is the refusal of what stands at line.
func pastLimit(line int, format string, args ...any) error {
	return hint.With(fmt.Errorf("%w at line %d: %s", record.ErrLimit, line, fmt.Sprintf(format, args...)),
		"no saved page or post comes near this limit: check that the file is the one you meant")
}
