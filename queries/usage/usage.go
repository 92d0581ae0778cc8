// Package usage marks the errors that are mistakes in what a person typed, which end a command with exit code 2.
package usage

import "fmt"

// An Error is a mistake in a study file, or in what was asked of one.
type Error struct {
	File string
	// Line counts from 1, and is 0 where unknown.
	Line          int
	Problem, Mend string
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Problem
	case e.Line == 0:
		return e.File + ": " + e.Problem
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem)
}

// Hint says how to mend the mistake.
func (e *Error) Hint() string { return e.Mend }
