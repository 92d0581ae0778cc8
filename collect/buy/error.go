package buy

import (
	"errors"
	"fmt"

	"xstudy/collect/store"
)

// An Error says why a request will get no answer. It ends a sample, or a day of one, and is recorded in the run.
type Error struct {
	Stop store.Stop
	// Detail may hold the service's own wording.
	Detail string
}

func (e *Error) Error() string {
	if e.Detail == "" {
		return e.Stop.Reason()
	}
	return fmt.Sprintf("%s (%s)", e.Stop.Reason(), e.Detail)
}

// Hint names the mend.
func (e *Error) Hint() string { return e.Stop.Mend() }

// Reason is the message without the service's own wording.
func (e *Error) Reason() string { return e.Stop.Reason() }

// Why reads any error as an Error: a signal or a full disk interrupts. For nil it has no Stop.
func Why(err error) Error {
	if err == nil {
		return Error{}
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return *known
	}
	return Error{Stop: store.Interrupted}
}
