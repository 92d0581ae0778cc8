package simulator

import (
	"slices"
	"sync"
	"time"
)

// Prices, in credits.
const (
	postPrice    = 15
	profilePrice = 18
	errorPrice   = 15
)

const (
	paidRate = 20
	freeRate = 0.2
	// plenty is a balance of a million dollars.
	plenty = 100_000_000_000
	// balanceLag is how long a charge takes to show in the stated balance.
	balanceLag = 30 * time.Second
)

// ledger is the customer's account: calls, charges and the rate limit.
type ledger struct {
	balance int64
	// At most burst requests are admitted in any window; 0 means no limit.
	burst  int
	window time.Duration

	mu       sync.Mutex
	calls    []Call
	admitted []time.Time // the last burst of them
	bill     int64
}

func newLedger(config Config) *ledger {
	l := &ledger{balance: config.Balance}
	if l.balance == 0 {
		l.balance = plenty
	}
	rate := config.Rate
	switch {
	case rate == 0 && config.Free:
		rate = freeRate
	case rate == 0:
		rate = paidRate
	}
	if rate > 0 {
		l.burst = int(min(max(1, rate), 1e9))
		// The microsecond forgives the rounding of a client that keeps exact pace.
		l.window = time.Duration(float64(l.burst)/rate*float64(time.Second)) - time.Microsecond
	}
	return l
}

// arrive numbers and logs a call, and says whether it is admitted. Only calls
// that are admitted count toward the rate.
func (l *ledger) arrive(call Call, authorized bool) (numbered Call, admitted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	call.N = len(l.calls) + 1
	call.At = time.Now()
	l.calls = append(l.calls, call)
	if !authorized || l.burst == 0 {
		return call, authorized
	}
	if len(l.admitted) == l.burst {
		if call.At.Sub(l.admitted[0]) < l.window {
			return call, false
		}
		l.admitted = l.admitted[1:]
	}
	l.admitted = append(l.admitted, call.At)
	return call, true
}

// settle charges for the answer to call n and logs it. If the answer needs
// credits and none are left, it gives a 402 in its place.
func (l *ledger) settle(n int, a answer, needsCredits bool) answer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if needsCredits && l.bill >= l.balance {
		a = noCredits()
	}
	l.bill += a.credits
	call := &l.calls[n-1]
	call.Status = a.status
	call.Posts = a.posts
	call.Credits = a.credits
	call.Withheld = a.withheld
	return a
}

// statedBalance leaves out the latest charges, as the service does.
func (l *ledger) statedBalance() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	balance := l.balance
	for _, call := range l.calls {
		if time.Since(call.At) >= balanceLag {
			balance -= call.Credits
		}
	}
	return max(0, balance)
}

// Bill is the credits charged so far.
func (s *Service) Bill() int64 {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return s.ledger.bill
}

// Calls lists every request so far, refused ones too, in order of arrival.
func (s *Service) Calls() []Call {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return slices.Clone(s.ledger.calls)
}
