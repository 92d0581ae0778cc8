package buy

import (
	"math/rand/v2"
	"sync"
	"time"
)

const (
	maxAttempts = 12
	// maxGarbled is lower, since each garbled answer may be billed as a full page.
	maxGarbled   = 8
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 60 * time.Second
	// After this many failures in a row the service, not the request, is at fault.
	outageFailures = 10
	outageLimit    = 3 * time.Minute
)

// backoff is the wait after a request's nth failure, with jitter.
func backoff(failures int) time.Duration {
	full := min(maxBackoff, firstBackoff<<min(failures-1, 10))
	return full/2 + rand.N(full/2)
}

// A streak watches failures across all requests, so that an outage is waited out once rather than by each.
type streak struct {
	mu       sync.Mutex
	failures int
	since    time.Time
}

func (s *streak) succeed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = 0
}

// fail returns how long every request should pause, and whether it is time to give up.
func (s *streak) fail() (pause time.Duration, giveUp bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures++
	if s.failures == 1 {
		s.since = time.Now()
	}
	lasted := time.Since(s.since)
	if s.failures >= outageFailures {
		pause = min(maxBackoff, lasted/2)
	}
	return pause, lasted >= outageLimit && s.failures >= outageFailures/2
}
