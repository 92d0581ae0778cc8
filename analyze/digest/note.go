package digest

import (
	"fmt"
	"strings"

	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// mostInNote keeps a note short enough to read, and within what a chat service takes.
const mostInNote = 20

// A Note is some findings under a heading.
type Note struct {
	Heading  string
	Findings []summary.Finding
}

func newNote(t *summary.Trend, findings []summary.Finding) Note {
	heading := fmt.Sprintf("%s: posts on X up to %s (UTC)", t.Study, report.Date(report.DaysRead(t).To-1))
	if t.Simulated {
		heading += ", from simulated data"
	}
	return Note{heading, findings}
}

// String is the note as plain lines. It is empty if there are no findings.
func (n Note) String() string { return n.write(page.OneLine) }

// write lays the note out, passing its text through the escaping that its destination needs.
func (n Note) write(escape func(string) string) string {
	if len(n.Findings) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintln(&out, escape(n.Heading))
	for _, f := range report.First(n.Findings, mostInNote) {
		fmt.Fprintln(&out, "-", escape(f.Text))
	}
	if len(n.Findings) > mostInNote {
		fmt.Fprintf(&out, "The study's feed has %s.\n", report.Plural(len(n.Findings)-mostInNote, "more finding"))
	}
	return out.String()
}
