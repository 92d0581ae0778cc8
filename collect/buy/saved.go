package buy

import (
	"fmt"

	"xstudy/collect/store"
)

// saved holds the answers that a run has already bought, by their place in the work.
type saved map[store.Place][]*store.Attempt

func newSaved(attempts store.Attempts) saved {
	answers := saved{}
	for i := range attempts {
		if a := &attempts[i]; a.Answered() {
			answers[a.Place] = append(answers[a.Place], a)
		}
	}
	return answers
}

// find returns the answer to a request, or nil. The cursor is not compared: it follows from the place, and erasure
// removes it.
func (s saved) find(r store.Request) *store.Attempt {
	for _, a := range s[r.Place] {
		if a.Path == r.Path && a.Params.Query == r.Params.Query {
			return a
		}
	}
	return nil
}

// freeName names the file of a new answer. Where a lost page came back different, the places after it ask other
// questions than before, and their answers must not replace pages that the log still names.
func (s saved) freeName(a *store.Attempt) string {
	name := fmt.Sprintf("%05d", a.Step)
	switch {
	case a.Fault != "":
		return fmt.Sprintf("rejected-%d", a.N)
	case a.Profile:
		return "profile"
	case a.Day != 0:
		name = fmt.Sprintf("%s-%03d-%03d", a.Day, a.Cell, a.Step)
	}
	if len(s[a.Place]) > 0 {
		name += "-" + store.Digest([]byte(a.Params.Query))[:8]
	}
	return name
}
