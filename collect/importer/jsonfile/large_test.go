package jsonfile_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xstudy/collect/importer/jsonfile"
	"xstudy/collect/importer/record"
)

// many returns n posts, and their ids as read gives them for one list.
func many(n int) (posts []string, ids string) {
	var numbers []string
	for id := 1; id <= n; id++ {
		posts, numbers = append(posts, madeUp(id)), append(numbers, strconv.Itoa(id))
	}
	return posts, strings.Join(numbers, " ")
}

func TestLargeFilesKeepTheirOrder(t *testing.T) {
	posts, want := many(jsonfile.MaxValueBytes/len(madeUp(1)) + 1)
	array := "[" + strings.Join(posts, ",") + "]"
	for name, content := range map[string]string{
		"lines":   strings.Join(posts, "\n"),
		"array":   array,
		"wrapped": expand(`{"pin_tweet":@9,"saved":{"posts":`) + array + `},"includes":{"tweets":` + array + `}}`,
	} {
		if ids, report, err := read(t, content); err != nil || ids != want || report.ProblemCount > 0 {
			t.Errorf("%s: got %+v, %v", name, report, err)
		}
	}
}

func TestLargeFilesNameTheirBrokenLines(t *testing.T) {
	posts, _ := many(12_000)
	var broken []int
	for line := 100; line < len(posts); line += 100 {
		posts[line-1] = posts[line-1][:line/100+60]
		broken = append(broken, line)
	}
	_, report, err := read(t, strings.Join(posts, "\n"))
	if err != nil || report.Posts != len(posts)-len(broken) || report.ProblemCount != len(broken) ||
		!slices.Equal(lines(report), broken[:record.MaxProblems]) {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return strings.Repeat(`{"a":`, depth) + madeUp(1) + strings.Repeat("}", depth)
	}
	if ids, _, err := read(t, nested(jsonfile.MaxDepth-1)); err != nil || ids != "1" {
		t.Errorf("just within the depth: got %q, %v", ids, err)
	}
	for name, content := range map[string]string{
		"objects":      nested(jsonfile.MaxDepth),
		"arrays":       strings.Repeat("[", 1<<20),
		"long text":    `{"id":"1","text":"` + strings.Repeat("a", jsonfile.MaxValueBytes+1<<16) + `"}`,
		"blanks":       madeUp(1) + strings.Repeat(" ", 2*jsonfile.MaxValueBytes),
		"broken lines": strings.Repeat("{x\n", 100_000),
		"nothing":      strings.Repeat("{}\n", 400_000),
	} {
		if _, _, err := read(t, content); !errors.Is(err, record.ErrLimit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestReadStopsWhenAsked(t *testing.T) {
	posts, _ := many(30_000)
	file := func() jsonfile.File { return jsonfile.File{Text: strings.NewReader(strings.Join(posts, "\n"))} }
	errFull := errors.New("disk full")
	if _, err := file().Read(t.Context(), func(record.Entry) error { return errFull }); !errors.Is(err, errFull) {
		t.Errorf("after an error from emit: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	_, err := file().Read(ctx, func(record.Entry) error {
		seen++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || seen == len(posts) {
		t.Errorf("after a cancellation: got %d entries, %v", seen, err)
	}
}
