// Package saved reads posts from the files that people and their tools saved.
//
// It goes by content, never by a file's name or a wrapper's keys. It keeps every whole post that it can find,
// and names each place where posts may have been lost, so that damage is never silent.
package saved

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"xstudy/collect/post"
)

// The limits of a file. Its size, and the length of its lines, arrays and wrappers, have none.
const (
	// MaxValueBytes bounds one string or one post. Larger pages and wrappers are read piece by piece.
	MaxValueBytes = 8 << 20
	// MaxDepth bounds the arrays and objects around a post.
	MaxDepth = 64
	// MaxProblems is the number of problems that a Report lists.
	MaxProblems = 20
	// MaxBatch is the most posts that one call of emit gets.
	MaxBatch = 2000
)

var (
	// ErrFormat says that a file is no JSON at all.
	ErrFormat = errors.New("not a JSON file")
	// ErrLimit says that a file goes past a limit.
	ErrLimit = errors.New("past a limit")
)

// A Report says what one file held.
type Report struct {
	Posts int
	// Problems lists the first MaxProblems of ProblemCount, in file order.
	Problems     []Problem
	ProblemCount int
	// EmptyPages counts responses that listed no posts.
	EmptyPages int
}

// A Problem is a place where posts may have been lost.
type Problem struct {
	// Line counts from 1, and is 0 if unknown. For a post inside a sound page it is the page's first line.
	Line int
	// Cause quotes nothing from the file.
	Cause string
}

func (r *Report) add(p Problem) {
	r.ProblemCount++
	if len(r.Problems) < MaxProblems {
		r.Problems = append(r.Problems, p)
	}
}

// Read passes the posts of one file to emit, in file order and on the caller's goroutine.
// The posts and their strings are valid only during the call. Post.List numbers the file's lists from 1:
// each page or array is one, and so is each run of bare posts.
//
// An error from emit or ctx ends the reading and is returned as it is. Any other names the file.
func Read(ctx context.Context, path string, emit func([]post.Post) error) (Report, error) {
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Report{}, err
	}
	defer file.Close()

	t := tally{emit: emit}
	err = t.read(ctx, file)
	if errors.Is(err, ErrFormat) || errors.Is(err, ErrLimit) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return t.Report, err
}

// A tally joins the harvests of one file, in order.
type tally struct {
	Report
	emit func([]post.Post) error
	// lastList is the walker's name for the latest list, and lists is its number.
	lastList, lists uint64
	failures        int
}

func (t *tally) read(ctx context.Context, file *os.File) error {
	text, err := decoded(file)
	if err != nil {
		return err
	}
	src := openSource(ctx, text)
	defer src.close()
	look := lookAt(src.window)
	if look.binary {
		return look.refusal()
	}

	if src.ended {
		err = harvestWhole(src, t.take)
	} else {
		err = harvestInBatches(src, t.take)
	}
	switch {
	case err != nil:
		return err
	case damagedGzip(src.err):
		t.add(Problem{Cause: causeGzip})
	case src.err != nil:
		return src.err
	case look.name != "" && t.Posts+t.EmptyPages+t.failures == 0 && (t.ProblemCount > 0 || look.empty):
		// Judged last, since a title or a gateway's page may stand above good JSON.
		t.Report = Report{}
		return look.refusal()
	}
	return nil
}

func (t *tally) take(h *harvest) error {
	for _, p := range h.Problems {
		t.add(p)
	}
	t.ProblemCount += h.ProblemCount - len(h.Problems)
	t.EmptyPages += h.EmptyPages
	t.failures += h.failures
	for i := range h.posts {
		p := &h.posts[i]
		if p.List != t.lastList {
			t.lastList, t.lists = p.List, min(t.lists+1, math.MaxUint32)
		}
		p.List = t.lists
	}
	for posts := range slices.Chunk(h.posts, MaxBatch) {
		if err := t.emit(posts); err != nil {
			return err
		}
		t.Posts += len(posts)
	}
	return nil
}
