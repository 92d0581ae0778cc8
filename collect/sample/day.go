// Package sample decides what to ask the service for, and what the answers amount to. It does no I/O.
//
// Every choice follows from the pages so far and a seed, never from timing, so a resumed run makes the same choices.
package sample

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Unknown stands for the posts expected on a day when nothing is known of the topic.
const Unknown = -1

// A Day counts or samples one day of a window, in rounds of requests that may be sent side by side.
//
// What it has seen decides only how it reads the time that it has not, so its estimate is unbiased however the posts
// are spread.
type Day struct {
	sample    queries.Sample
	date      calendar.Day
	allowance allowance
	random    *rand.Rand
	// cells stand for the whole day, newest first. cut counts every cell made so far.
	cells []*cell
	cut   int
	// round holds the cells whose requests are out.
	round []*cell
	// seen has the time of each of the day's posts on any page.
	seen   map[uint64]int64
	billed float64
	asked  time.Time
	// falseEmpties is the longest run of empty answers that the service is known to have sent wrongly.
	falseEmpties int
	// counting is set once the day has been cut into slices.
	counting bool
}

// NewDay plans a day for the number of posts that other days suggest, or for an Unknown number.
func NewDay(sample queries.Sample, date calendar.Day, expected float64) *Day {
	d := newDay(sample, date)
	switch {
	case expected == Unknown:
		// Two first pages half a day apart show the pace, whatever the hours that the topic keeps.
		d.count(0, 2)
	case d.allowance.fits(expected):
		d.count(expected, slicesFor(expected))
	default:
		d.cells = d.draw(d.whole(), expected, d.allowance.price(), 1)
	}
	return d
}

func newDay(sample queries.Sample, date calendar.Day) *Day {
	seed := fnv.New64a()
	seed.Write([]byte(sample.Query))
	return &Day{
		sample: sample, date: date, allowance: allowance(sample.Pages),
		random: rand.New(rand.NewPCG(seed.Sum64(), uint64(date))), seen: map[uint64]int64{},
	}
}

func (d *Day) whole() span { return span{d.date.Unix(), (d.date + 1).Unix()} }

// Next is the next round of requests. The day is finished when there are none.
func (d *Day) Next() []store.Request {
	// Any request may bring a full page. Half of what is left is held back for what the answers turn out to need.
	affordable := int((d.allowance.ceiling() - d.billed) / queries.PageSize)
	if affordable < 1 {
		return nil
	}
	d.adapt()
	d.round = filter(all(d.cells), (*cell).open)
	slices.SortStableFunc(d.round, func(a, b *cell) int {
		return cmp.Or(cmp.Compare(b.place.Step, a.place.Step), cmp.Compare(a.turn, b.turn))
	})
	d.round = d.round[:min(len(d.round), (affordable+1)/2)]
	requests := make([]store.Request, len(d.round))
	for i, c := range d.round {
		requests[i] = c.chain.request(c.place)
	}
	return requests
}

// Take takes in the answer to the ith request of the round, and when it was asked. Answers are given in order.
func (d *Day) Take(i int, page post.Page, asked time.Time) {
	c := d.round[i]
	first := c.chain.listed == 0
	c.place.Step++
	c.chain.advance(page)
	d.billed += float64(max(1, page.Listed))
	d.note(page, asked)
	d.Distrust(c.chain.falseEmpties)
	if first && c.drawn && c.open() && c.chain.posts() > 0 && page.Listed < nearlyFull && !c.chain.checking {
		d.followByChance(c)
	}
}

func (d *Day) note(page post.Page, asked time.Time) {
	if d.asked.IsZero() {
		d.asked = asked
	}
	for i := range page.Posts {
		if p := &page.Posts[i]; calendar.DayOf(p.Time) == d.date {
			d.seen[p.ID] = p.Time
		}
	}
}

// followByChance closes a sampled cell after a short page, which is nearly always its last.
func (d *Day) followByChance(c *cell) {
	c.closed = true
	older := span{c.from, c.chain.oldest()}
	if d.random.IntN(followOneIn) == 0 && older.seconds() > 0 {
		c.handOver(older, []*cell{{span: older, place: c.place, chain: c.chain, weight: c.weight * followOneIn}})
	}
}

// FalseEmpties is the longest run of empty answers that the service is known to have sent wrongly.
func (d *Day) FalseEmpties() int { return d.falseEmpties }

// Distrust tells the day of such a run, and reports whether that is news. Its empty cells are then asked for more
// often, even if it had finished.
func (d *Day) Distrust(falseEmpties int) bool {
	if falseEmpties <= d.falseEmpties {
		return false
	}
	d.falseEmpties = falseEmpties
	for c := range all(d.cells) {
		c.chain.insist(asksAfter(falseEmpties))
	}
	return true
}

// Expected is how many posts the day holds, by the pace of the pages so far.
func (d *Day) Expected() float64 { return pace(d.cells...) * calendar.DaySeconds }

// Outcome is what became of the day. stop is empty unless a request went unanswered.
func (d *Day) Outcome(stop store.Stop) store.Day {
	day := store.Day{Date: d.date, Pages: d.sample.Pages, Read: d.asked, Posts: float64(len(d.seen)), Stop: stop}
	if stop == "" && d.stalled() {
		day.Stop = store.Stalled
	}
	if day.Stop != "" {
		day.How = store.PartlyRead
		if len(d.seen) == 0 {
			day.How = store.Missing
		}
		return day
	}
	d.cells = makeDo(d.cells)
	if !slices.ContainsFunc(slices.Collect(all(d.cells)), func(c *cell) bool { return c.weight > 1 }) {
		day.How = store.Counted
		return day
	}
	day.How = store.Sampled
	day.Cells, day.Posts = d.estimate()
	return day
}

// stalled reports whether a cell could not be read, a slice came back empty although it is known to have posts, or
// the ceiling went on pages with little that was new.
func (d *Day) stalled() bool {
	for c := range all(d.cells) {
		wronglyEmpty := c.slice && c.chain.stop == store.End && c.chain.listed == 0 && len(d.timesIn(c.span)) > 0
		if wronglyEmpty || c.chain.stop == store.Stalled || c.open() && float64(len(d.seen)) < d.billed/2 {
			return true
		}
	}
	return false
}

// estimate weighs the posts as every reader of the stored day will.
func (d *Day) estimate() (store.Cells, float64) {
	hasPosts := func(s span) bool { return len(d.timesIn(s)) > 0 }
	day := store.Day{Date: d.date, How: store.Sampled, Cells: list(d.cells, d.date.Unix(), 0, hasPosts)}
	for _, at := range d.timesIn(d.whole()) {
		_, weight := day.Locate(at)
		day.Posts += weight
	}
	return day.Cells, math.Round(day.Posts*1e4) / 1e4
}

// timesIn lists the times of the posts seen in a span, oldest first.
func (d *Day) timesIn(s span) []int64 {
	var times []int64
	for _, at := range d.seen {
		if at >= s.from && at < s.until {
			times = append(times, at)
		}
	}
	slices.Sort(times)
	return times
}

// makeDo lets what was read stand for what the ceiling left unread. It returns nil if nothing was read.
func makeDo(cells []*cell) []*cell {
	var kept []*cell
	planned, covered := 0.0, 0.0
	for _, c := range cells {
		planned += c.weight * c.seconds()
		unfinished := c.open()
		if c.rest != nil {
			c.rest = makeDo(c.rest)
			unfinished = c.rest == nil
		}
		if unfinished && c.chain.posts() == 0 {
			continue
		}
		if unfinished {
			read := span{min(c.unread().until, c.until-1), c.until}
			stretched := &cell{span: read, weight: c.weight * c.seconds() / read.seconds(), closed: true}
			stretched.chain = c.chain
			c.handOver(c.span, []*cell{stretched})
		}
		covered += c.weight * c.seconds()
		kept = append(kept, c)
	}
	if len(kept) < len(cells) {
		for c := range all(kept) {
			c.weight *= planned / covered
		}
	}
	return kept
}
