package record

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"xstudy/collect/post"
	"xstudy/queries/hint"
)

const (
	// The columns are chosen from the first entries, up to either limit.
	sampleEntries = 1000
	sampleBytes   = 16 << 20
	// maxHeldBytes bounds the entries that wait for a date that tells day from month.
	maxHeldBytes = 64 << 20
	// A table is given up once it has this many problems more than ten for each post.
	maxSpareProblems = 1000
	// clockSlack allows for a clock that is behind.
	clockSlack = time.Hour
)

// A Table turns the entries of one table or JSON file into posts, in order.
type Table struct {
	options Options
	emit    func(post.Post) error
	report  Report

	// columns are in the order in which they were first seen.
	columns []*column
	byName  map[string]*column
	// sampled counts the records that the columns' samples draw on.
	sampled int
	// plan is nil until the columns are chosen. Until it is complete, entries are held.
	plan      *plan
	held      []Entry
	heldBytes int
	flowing   bool
	seen      oddities
}

// NewTable returns a table that passes its posts to emit, which must clone any that it keeps.
func NewTable(options Options, emit func(post.Post) error) *Table {
	return &Table{options: options, emit: emit, byName: map[string]*column{}}
}

// Add takes the next entry, and may keep its cells. The error is a *Question, wraps ErrLimit, or is emit's.
func (t *Table) Add(entry Entry) error {
	entry.Cells = unpack(entry.Cells)
	if t.flowing || entry.Cells == nil && len(t.held) == 0 {
		return t.convert(entry)
	}
	t.hold(entry)
	switch {
	case t.plan != nil:
		t.plan.narrowOrder(entry.Cells)
	case len(t.held) >= sampleEntries || t.heldBytes >= sampleBytes:
		if err := t.choose(); err != nil {
			return err
		}
	default:
		return nil
	}
	if t.plan.undecided() != nil && t.heldBytes < maxHeldBytes {
		return nil
	}
	return t.release()
}

// Close converts what is still held, and says what the table gave. The report is valid beside an error too.
func (t *Table) Close() (Report, error) {
	var err error
	if len(t.held) > 0 && t.plan == nil {
		err = t.choose()
	}
	if len(t.held) > 0 && err == nil {
		err = t.release()
	}
	if t.flowing {
		t.report.Columns = t.plan.describe(t.seen)
	}
	return t.report, err
}

func (t *Table) hold(entry Entry) {
	const entryBytes, cellBytes = 256, 32
	if entry.Post != nil {
		entry.Post = new(entry.Post.Clone())
	}
	t.held = append(t.held, entry)
	t.heldBytes += entryBytes
	for _, cell := range entry.Cells {
		t.heldBytes += len(cell.Value) + cellBytes
	}
	if t.plan != nil || entry.Cells == nil {
		return
	}
	for _, cell := range entry.Cells {
		c := t.byName[cell.Name]
		if c == nil {
			c = t.addColumn(cell.Name)
		}
		c.remember(t.sampled, cell.Value)
	}
	t.sampled++
}

// addColumn returns a column that the table has forgotten already if it has too many.
func (t *Table) addColumn(name string) *column {
	c := newColumn(strings.Clone(name))
	if len(t.columns) < maxColumns {
		t.columns = append(t.columns, c)
		t.byName[c.name] = c
	}
	return c
}

func (t *Table) choose() error {
	chosen, err := choose(t.columns, t.sampled, t.options)
	if err != nil {
		t.held = nil
		return err
	}
	t.plan = chosen
	return nil
}

func (t *Table) release() error {
	held := t.held
	t.held = nil
	if c := t.plan.undecided(); c != nil {
		return c.orderQuestion()
	}
	t.flowing = true
	for _, entry := range held {
		if err := t.convert(entry); err != nil {
			return err
		}
	}
	// Beside whole posts, a record that lacks a text or a time is only a damaged one.
	if t.report.Posts == 0 && t.plan.missing != nil {
		t.flowing = false
		return t.plan.missing
	}
	return nil
}

func (t *Table) convert(entry Entry) error {
	switch {
	case entry.Problem != "":
		return t.problem(entry.Line, entry.Problem)
	case entry.Post != nil:
		return t.keep(entry, *entry.Post)
	}
	if err := t.load(entry.Cells); err != nil {
		return err
	}
	p, err := t.plan.read(&t.seen)
	if cause, lost := errors.AsType[flaw](err); lost {
		return t.problem(entry.Line, string(cause))
	}
	if errors.Is(err, errNoPost) {
		return nil
	}
	if err != nil {
		return err
	}
	return t.keep(entry, p)
}

// load puts a record's values into the columns. JSON may bring a key that the sample lacked, such as
// the original of the first repost, and the columns are then chosen again.
func (t *Table) load(cells []Cell) error {
	for _, c := range t.plan.used {
		c.value = ""
	}
	again := false
	for _, cell := range cells {
		c := t.byName[cell.Name]
		if c == nil && len(t.columns) < maxColumns {
			c = t.addColumn(cell.Name)
			c.remember(-len(t.columns), cell.Value)
			c.late = true
			again = again || len(c.roles) > 0 || len(t.options.Map) > 0
		}
		if c != nil {
			c.value = cell.Value
		}
	}
	if !again {
		return nil
	}
	if err := t.choose(); err != nil {
		return err
	}
	// A column that was not in use may hold an earlier record's value.
	return t.load(cells)
}

func (t *Table) keep(entry Entry, p post.Post) error {
	if p.Time > t.options.Now.Add(clockSlack).Unix() {
		return t.problem(entry.Line, "a post that is dated in the future")
	}
	p.List = entry.List
	t.report.Posts++
	return t.emit(p)
}

func (t *Table) problem(line int, cause string) error {
	r := &t.report
	r.ProblemCount++
	if len(r.Problems) < MaxProblems {
		r.Problems = append(r.Problems, Problem{line, cause})
	}
	if r.ProblemCount > maxSpareProblems+10*r.Posts {
		return hint.With(fmt.Errorf("%w: given up after %d problems", ErrLimit, r.ProblemCount),
			"nearly all of the file is unreadable: check that it is the one you meant")
	}
	return nil
}
