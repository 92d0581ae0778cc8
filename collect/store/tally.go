package store

import "xstudy/queries/money"

// A Tally sums attempts. Reused pages are counted only in ReusedPages.
type Tally struct {
	// Requests were answered and billed. Failed attempts may have been.
	Requests, EmptyPages, Failed, ReusedPages int
	Posts                                     int
	Credits, Held                             money.Credits
}

// Add counts one attempt.
func (t *Tally) Add(a *Attempt) {
	switch {
	case a.ReusedFrom != "":
		t.ReusedPages++
		return
	case a.Credits > 0:
		t.Requests++
		if a.Posts == 0 && !a.Profile {
			t.EmptyPages++
		}
	case a.Held > 0:
		t.Failed++
	}
	t.Posts += a.Posts
	t.Credits += a.Credits
	t.Held += a.Held
}

// Tally sums all the attempts.
func (as Attempts) Tally() (total Tally) {
	for i := range as {
		total.Add(&as[i])
	}
	return total
}
