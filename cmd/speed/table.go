package main

import (
	"errors"
	"fmt"
	"strings"
)

// A verdict is the table's last column.
type verdict string

func met(ok bool) verdict {
	if ok {
		return "yes"
	}
	return "**no**"
}

// row prints a line of the table that compares two costs, unless either is a failure.
func (b *bench) row(work, target string, ours, theirs cost, measured string, v verdict) {
	if err := errors.Join(ours.err, theirs.err); err != nil {
		b.fail(work, target, err)
		return
	}
	fmt.Printf("| %s | %s | %s | %s |\n", work, measured, target, v)
}

func (b *bench) fail(work, target string, err error) {
	b.failed++
	cause, _, _ := strings.Cut(err.Error(), "\n")
	fmt.Printf("| %s | %s | %s | **failed** |\n", work, strings.ReplaceAll(cause, "|", `\|`), target)
}

// A limit is a target: the most time, as a multiple of what the work is compared to, and the most memory.
type limit struct {
	times float64
	of    string
	// mib is 0 for no limit.
	mib int64
}

// judge prints the row of work that has a limit.
func (b *bench) judge(work string, ours, theirs cost, l limit) {
	ratio := ours.over(theirs)
	measured := fmt.Sprintf("**%.2f times**: %s against %s", ratio, ours, theirs)
	target := fmt.Sprintf("at most %g times %s", l.times, l.of)
	if l.times == 1 {
		target = "no slower than " + l.of
	} else if l.times < 1 {
		measured = fmt.Sprintf("**%.2f times as fast**: %s against %s", 1/ratio, ours, theirs)
		target = fmt.Sprintf("at least %g times as fast as %s", 1/l.times, l.of)
	}
	v := met(ratio <= l.times && (l.mib == 0 || ours.peak <= l.mib))
	if l.mib > 0 {
		target += fmt.Sprintf(", at most %d MiB", l.mib)
		if ours.peak == 0 {
			v += " (memory unknown)"
		}
	}
	b.row(work, target, ours, theirs, measured, v)
}
