package store

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Place is a request's position in the work. Collection is deterministic given the pages, so a resumed run
// comes to the same places, and finds there what it has already bought.
type Place struct {
	Sample string       `json:"sample"`
	Day    calendar.Day `json:"day,omitzero"`
	// Cell numbers the stretches of a day from 1, as they are cut. Format 1 numbered probes from 0 instead.
	Cell  int `json:"cell,omitzero"`
	Probe int `json:"probe,omitzero"`
	Step  int `json:"step"`
}

// Params are what a request asked for.
type Params struct {
	Query     string `json:"query,omitempty"`
	QueryType string `json:"queryType,omitempty"`
	Handle    string `json:"userName,omitempty"`
	Cursor    string `json:"cursor,omitempty"`
}

// A Request is one question for the service, at its place in the work.
type Request struct {
	Place
	Path   string
	Params Params
}

// An Event says what a line of the request log records.
type Event string

// The events. An attempt whose last line is Reserved never got its answer.
const (
	Reserved Event = "reserved"
	Settled  Event = "settled"
)

// An Attempt is one request, or one stored page of an import. Of the log's lines with the same N, the last holds.
type Attempt struct {
	N     int   `json:"n"`
	Event Event `json:"event"`
	Place
	// Time is when the request was sent. An imported page has none.
	Time   time.Time `json:"time,omitzero"`
	Path   string    `json:"path,omitempty"`
	Params Params    `json:"params,omitzero"`
	Status int       `json:"status,omitzero"`
	// Posts is how many posts the answer listed, as billed.
	Posts int `json:"posts,omitzero"`
	// Credits were certainly billed. Held may have been, and count against the budget too.
	Credits money.Credits `json:"credits,omitzero"`
	Held    money.Credits `json:"held,omitzero"`
	Fault   string        `json:"fault,omitempty"`
	// File is the saved body, relative to the run.
	File   string `json:"file,omitempty"`
	Bytes  int    `json:"bytes,omitzero"`
	SHA256 string `json:"sha256,omitempty"`
	// Profile marks an account look-up, which holds no posts.
	Profile bool `json:"profile,omitzero"`
	// ReusedFrom names the run that paid for the page.
	ReusedFrom string `json:"reused_from,omitempty"`
	// Erased counts the posts that were removed from the body at someone's request.
	Erased int `json:"erased,omitzero"`
	// ErasedMarks has a word for each of them, a salted hash, so that a post on several pages counts once.
	ErasedMarks string `json:"erased_marks,omitempty"`
}

// Answered reports whether the attempt brought a usable body.
func (a *Attempt) Answered() bool { return a.File != "" && a.Fault == "" }

// IsPage reports whether the attempt's file is a page of posts.
func (a *Attempt) IsPage() bool { return a.Answered() && !a.Profile }

// Spent is what the attempt counts against its run's budget.
func (a *Attempt) Spent() money.Credits {
	if a.ReusedFrom != "" {
		return 0
	}
	return a.Credits + a.Held
}

// Attempts are a run's log, one entry for each attempt.
type Attempts []Attempt

// Spent is what the attempts count against their run's budget.
func (as Attempts) Spent() (total money.Credits) {
	for i := range as {
		total += as[i].Spent()
	}
	return total
}

// Erased counts the posts that were removed from the attempts' bodies, each once.
func (as Attempts) Erased() int {
	var marks []string
	for i := range as {
		marks = slices.AppendSeq(marks, strings.FieldsSeq(as[i].ErasedMarks))
	}
	slices.Sort(marks)
	return len(slices.Compact(marks))
}

// Pages lists the pages of posts in the order of the work, whatever order they arrived in.
func (as Attempts) Pages() []*Attempt {
	var pages []*Attempt
	for i := range as {
		if as[i].IsPage() {
			pages = append(pages, &as[i])
		}
	}
	slices.SortStableFunc(pages, func(a, b *Attempt) int {
		return cmp.Or(
			cmp.Compare(a.Sample, b.Sample), cmp.Compare(a.Day, b.Day),
			cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Probe, b.Probe), cmp.Compare(a.Step, b.Step),
		)
	})
	return pages
}

// Digest identifies the pages: it is the SHA-256 of their `sha256sum` lines, in the order of Pages.
func (as Attempts) Digest() string {
	var listing []byte
	for _, page := range as.Pages() {
		listing = append(listing, page.SHA256+"  "+page.File+"\n"...)
	}
	return Digest(listing)
}
