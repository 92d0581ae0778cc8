package simulator

import "sync"

// falsePages decides which pages wrongly end their chain.
type falsePages struct {
	mu          sync.Mutex
	last, empty float64
	// asked counts each request's repeats, so that a draw does not depend on the
	// order in which other requests arrive.
	asked map[seed]uint64
}

func newFalsePages(config Config) *falsePages {
	return &falsePages{last: config.FalseLast, empty: config.FalseEmpty, asked: map[seed]uint64{}}
}

// draw gives FalseEmpty, FalseLast or None for a request.
func (f *falsePages) draw(request seed) FaultKind {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.last == 0 && f.empty == 0 {
		return None
	}
	d := request.with(f.asked[request]).dice()
	f.asked[request]++
	switch {
	case d.chance(f.empty):
		return FalseEmpty
	case d.chance(f.last):
		return FalseLast
	}
	return None
}

// SetFalsePages replaces [Config.FalseLast] and [Config.FalseEmpty], even while
// requests are being served.
func (s *Service) SetFalsePages(last, empty float64) {
	s.falsePages.mu.Lock()
	defer s.falsePages.mu.Unlock()
	s.falsePages.last = last
	s.falsePages.empty = empty
}
