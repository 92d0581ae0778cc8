package service

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// headroom keeps the pace just under the limit, so that jitter does not crowd one of the service's seconds.
	headroom = 1.04
	// slower is the part of a refused rate that is tried next, and faster what each success adds.
	slower = 0.7
	faster = 1.01
	// slowest is half the free rate.
	slowest = FreeRate / 2
	// chanceRefusals in a row may be bad luck. Each further one halves the pace until a request succeeds.
	chanceRefusals = 4
	// trialRate is tried now and then on an account that seems to be free.
	trialRate = 1.0
	// keptSuccesses is enough to fill a second at any rate that the service sells.
	keptSuccesses = 1024
)

// A Pacer spaces attempts evenly. It slows down on a 429 and creeps back up to the limit on success.
//
// It never settles below a rate at which the service has answered: 429s that come at random are not its doing.
type Pacer struct {
	// turn admits one waiter at a time, so that a change of rate or a pause applies to all who are queued.
	// New work lines up for it one at a time, so that follow-ups overtake and do not pile up at the end of a run.
	turn, line chan struct{}
	limiter    *rate.Limiter

	mu            sync.Mutex
	limit, target float64
	// successes are the times at which the last answered attempts were sent, in order. proven is their best rate.
	successes []time.Time
	proven    float64
	// refusals counts the 429s in a row.
	refusals            int
	slowed, pausedUntil time.Time
	// seemsFree holds the pace at the free rate, but for the attempt after number nextTrial.
	seemsFree       bool
	sent, nextTrial int
}

// NewPacer starts at one rate and may rise to another, in requests a second.
// Its first turn comes after one interval, since a request has usually just been made.
func NewPacer(start, limit float64) *Pacer {
	p := &Pacer{
		turn: make(chan struct{}, 1), line: make(chan struct{}, 1),
		limiter: rate.NewLimiter(rate.Limit(start/headroom), 1), limit: limit, target: start,
	}
	p.limiter.Allow()
	return p
}

// NewFreePacer is for an account that holds only bonus credits. It keeps to the free rate, but ever more rarely sends
// one attempt early, since a 429 costs nothing. If that is answered, the account has paid before.
func NewFreePacer() *Pacer {
	p := NewPacer(FreeRate, PaidRate)
	p.seemsFree = true
	p.nextTrial = 1
	return p
}

// Duration is how long some requests take at a rate, if nothing else holds them up.
func Duration(requests int, perSecond float64) time.Duration {
	return time.Duration(float64(requests) * headroom / perSecond * float64(time.Second))
}

// Wait blocks until an attempt may be sent. It calls prepare when the attempt is next in line, so that slow
// preparation does not bunch requests up.
func (p *Pacer) Wait(ctx context.Context, followUp bool, prepare func() error) error {
	gates := []chan struct{}{p.line, p.turn}
	if followUp {
		gates = gates[1:]
	}
	for _, gate := range gates {
		select {
		case gate <- struct{}{}:
			defer func() { <-gate }()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	if err := Sleep(ctx, p.pause()); err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return err
	}
	for {
		if err := Sleep(ctx, p.limiter.Reserve().Delay()); err != nil {
			return err
		}
		pause := p.pause()
		if pause <= 0 {
			p.noteSent()
			return nil
		}
		if err := Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (p *Pacer) pause() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Until(p.pausedUntil)
}

// Pause holds every attempt back for a time.
func (p *Pacer) Pause(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	until := time.Now().Add(d)
	if until.After(p.pausedUntil) {
		p.pausedUntil = until
	}
}

func (p *Pacer) noteSent() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.seemsFree {
		return
	}
	p.sent++
	p.target = FreeRate
	if p.sent == p.nextTrial {
		p.nextTrial *= 4
		p.target = trialRate
	}
	p.apply()
}

// Slow answers a 429 to an attempt sent at the given time. Attempts that were already in flight at the
// last slowing say nothing about the new rate.
func (p *Pacer) Slow(sent time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if sent.Before(p.slowed) {
		return
	}
	p.slowed = time.Now()
	p.refusals++
	if p.proven > 0 && !p.seemsFree {
		p.target = min(p.target, max(p.target*slower, p.proven))
	}
	p.apply()
}

// Recover answers a success.
func (p *Pacer) Recover(sent time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refusals = 0
	p.proven = max(p.proven, p.noteSuccess(sent))
	switch {
	case !p.seemsFree:
		p.target = min(p.limit, p.target*faster)
	case p.proven > 2*FreeRate:
		p.seemsFree = false
		p.target = p.limit
		p.successes = nil
		p.proven = 0
	}
	p.apply()
}

// noteSuccess returns the rate of successes up to this one, over a second or more, or 0 if they span less.
func (p *Pacer) noteSuccess(sent time.Time) float64 {
	p.successes = p.successes[max(0, len(p.successes)-keptSuccesses):]
	at, _ := slices.BinarySearchFunc(p.successes, sent, time.Time.Compare)
	p.successes = slices.Insert(p.successes, at, sent)
	for i, earlier := range slices.Backward(p.successes[:at]) {
		if sent.Sub(earlier) >= time.Second {
			return float64(at-i) / sent.Sub(earlier).Seconds()
		}
	}
	return 0
}

func (p *Pacer) apply() {
	perSecond := math.Ldexp(p.target, -max(0, p.refusals-chanceRefusals))
	p.limiter.SetLimit(rate.Limit(max(perSecond, min(slowest, p.limit)) / headroom))
}

// Sleep waits for a time, or returns why the context ended.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
