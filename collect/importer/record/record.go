// Package record turns flat records into posts, whichever container they came in and whoever named their columns.
//
// One table of names says which field a column may hold. A sample of its values says whether it does. Where that
// leaves a doubt that could change a figure, the reading stops and asks.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"xstudy/collect/post"
	"xstudy/queries/usage"
)

// A Cell is one value of a record. A nested value is named by its path, as in "user.id".
type Cell struct {
	Name, Value string
}

// An Entry is one thing that a container found. It has cells, or a finished post, or a problem.
type Entry struct {
	// Line counts from 1, and is 0 if unknown.
	Line int
	// List numbers the page, array or sheet that held it.
	List    uint64
	Cells   []Cell
	Post    *post.Post
	Problem string
}

// Options are what the user said about the files.
type Options struct {
	// Map gives the column of a field. An empty name means that no column is to be taken.
	Map map[Field]string
	// Zone is that of dates that name none. Nil means UTC.
	Zone *time.Location
	// AmongOthers says that the table was found beside others, so that it may well be a log or a sheet of notes.
	AmongOthers bool
	// Now is the time of the import. No post can be later.
	Now time.Time
}

// ParseMap reads arguments of the form FIELD=COLUMN.
func ParseMap(args []string) (map[Field]string, error) {
	mapped := map[Field]string{}
	for _, arg := range args {
		name, column, found := strings.Cut(arg, "=")
		field := Field(strings.ToLower(strings.TrimSpace(name)))
		if !found || !slices.Contains(mappable, field) {
			return nil, &usage.Error{
				Problem: fmt.Sprintf("--map %s is not FIELD=COLUMN", arg),
				Mend:    "FIELD is id, time, text, author, language, likes, views, reposts, replies or url",
			}
		}
		if _, twice := mapped[field]; twice {
			return nil, &usage.Error{Problem: fmt.Sprintf("--map names %s twice", field), Mend: "keep one"}
		}
		mapped[field] = strings.TrimSpace(column)
	}
	return mapped, nil
}

// ParseZone reads a zone's name, such as Europe/Berlin, or an offset, such as +09:00. It gives nil for "".
func ParseZone(name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	if offset, ok := zoneOffset(name); ok && name != "CET" {
		return time.FixedZone(name, offset), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, &usage.Error{
			Problem: fmt.Sprintf("--timezone %s is no time zone", name),
			Mend:    "give a name such as Europe/Berlin, or an offset such as +09:00",
		}
	}
	return zone, nil
}

// MaxProblems is the number of problems that a Report lists.
const MaxProblems = 20

// A Report says what a table held. It quotes no value.
type Report struct {
	Posts int
	// Problems lists the first MaxProblems of ProblemCount, in order.
	Problems     []Problem
	ProblemCount int
	// Columns is nil if the table had no flat records.
	Columns *Columns
}

// A Problem is a place where posts may have been lost.
type Problem struct {
	Line  int
	Cause string
}

// Columns says how a table was read. It holds names of columns and never their values.
type Columns struct {
	Taken []Taken `json:"taken"`
	// Missing are the fields that nothing gave.
	Missing []Field  `json:"missing,omitempty"`
	Left    []Left   `json:"left,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Taken names the columns that gave a field.
type Taken struct {
	Field   Field    `json:"field"`
	Columns []string `json:"columns"`
	// Mapped says that the user chose the column.
	Mapped bool `json:"mapped,omitzero"`
}

// Left names a column that looked as if it might give a field, and says why it did not.
type Left struct {
	Column string `json:"column"`
	Field  Field  `json:"field"`
	Reason string `json:"reason"`
}

// A Question is a doubt about a table that only the user can settle. It names columns and never values.
type Question struct {
	Problem, Mend string
	// Missing is Text or Time if no column holds that, so that the table may be no table of posts at all.
	Missing Field
}

func (q *Question) Error() string { return q.Problem }

// Hint says how to settle it.
func (q *Question) Hint() string { return q.Mend }

// ErrLimit says that a file goes past a limit.
var ErrLimit = errors.New("past a limit")
