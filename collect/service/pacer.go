package service

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// headroom keeps the pace just under the limit, so that jitter does not crowd one of the service's seconds.
	headroom = 1.04
	// safe is the part of a refused rate that is tried next. Further refusals halve it.
	safe = 0.7
	// slowest is half the free rate.
	slowest = FreeRate / 2
)

// A Pacer spaces attempts evenly. It slows down on a 429 and creeps back up to the limit on success.
type Pacer struct {
	// turn admits one waiter at a time, so that a change of rate or a pause applies to all who are queued.
	// New work lines up for it one at a time, so that follow-ups overtake and do not pile up at the end of a run.
	turn, line chan struct{}
	limiter    *rate.Limiter

	mu sync.Mutex
	// refused is the rate at which successes last gave way to a 429.
	limit, current, refused float64
	succeeded               bool
	slowed, pausedUntil     time.Time
}

// NewPacer starts at one rate and may rise to another, in requests a second.
// Its first turn comes after one interval, since a request has usually just been made.
func NewPacer(start, limit float64) *Pacer {
	p := &Pacer{turn: make(chan struct{}, 1), line: make(chan struct{}, 1), limiter: rate.NewLimiter(rate.Limit(start/headroom), 1), limit: limit, current: start, refused: limit}
	p.limiter.Allow()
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
	if until := time.Now().Add(d); until.After(p.pausedUntil) {
		p.pausedUntil = until
	}
}

// Slow answers a 429 to an attempt sent at the given time. Attempts that were already in flight at the
// last slowing say nothing about the new rate.
func (p *Pacer) Slow(sent time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if sent.Before(p.slowed) {
		return
	}
	slower := p.current / 2
	if p.succeeded {
		p.refused, slower = p.current, p.current*safe
	}
	p.succeeded, p.slowed = false, time.Now()
	p.set(max(slower, min(slowest, p.limit)))
}

// Recover answers a success: quickly while well under the rate that was refused, and gently near or past it.
func (p *Pacer) Recover(sent time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !sent.Before(p.slowed) {
		p.succeeded = true
		p.set(min(p.limit, max(p.current*1.03, min(p.current*1.5, p.refused*safe))))
	}
}

func (p *Pacer) set(perSecond float64) {
	p.current = perSecond
	p.limiter.SetLimit(rate.Limit(perSecond / headroom))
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
