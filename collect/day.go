package collect

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// arcPosts is how many posts a probe's arc is meant to hold where the allowance permits.
const arcPosts = 2 * queries.PageSize

// dayCeiling is the most pages' worth of posts that one day may be billed: its allowance, and room for empty
// pages, repeats and slices that turned out too wide.
func dayCeiling(allowance int) int { return allowance + 2 + allowance/2 }

// A dayReader counts or samples one day. Its probes start at evenly spaced moments, so whatever they have read when
// the allowance runs out is a fair sample, and if they meet, the day is counted.
//
// Every choice depends only on the pages so far, never on timing, so that a resumed run repeats it.
type dayReader struct {
	buyer  *buyer
	sample queries.Sample
	date   calendar.Day
	probes []*probe
}

// readDay reads one day. guess is the topic's usual posts a second, or 0; learned is told the day's own once known.
func (b *buyer) readDay(sample queries.Sample, date calendar.Day, guess float64, learned func(float64)) (store.Day, error) {
	first := &probe{sample: sample, place: store.Place{Sample: sample.Name, Day: date}, moment: firstMoment(sample.Query, date), arc: calendar.DaySeconds, rate: guess}
	d := &dayReader{buyer: b, sample: sample, date: date, probes: []*probe{first}}
	err := d.rounds(func() []*probe {
		if first.slice == nil && first.closed == 0 && first.place.Step > 0 {
			learned(first.rate)
		}
		return d.short(queries.PageSize)
	})
	if err == nil {
		learned(first.measured())
		d.spread(guess)
		err = d.survey()
	}
	if err == nil {
		err = d.rounds(d.affordable)
	}
	return d.outcome(err), err
}

// firstMoment is seeded from the query, and moves by the golden ratio each day, so that every hour gets its turn.
func firstMoment(query string, date calendar.Day) int64 {
	const goldenStep = 53399
	seed := fnv.New32a()
	seed.Write([]byte(query))
	return (int64(seed.Sum32())+int64(date)*goldenStep)%calendar.DaySeconds + 1
}

// spread adds probes round the day, as many as the first one's rate calls for and the allowance permits.
func (d *dayReader) spread(guess float64) {
	first := d.probes[0]
	if first.done() || first.stalled {
		return
	}
	rate := first.measured()
	count := min(int64(math.Ceil(rate*calendar.DaySeconds/arcPosts)), int64(d.sample.Pages), calendar.DaySeconds/max(1, first.read()))
	if count < 2 {
		return
	}
	// One hour's rate says little of the others'. With no second opinion, a slice too narrow is the cheaper mistake.
	rate = (rate + cmp.Or(guess, 2*rate)) / 2
	first.shorten(calendar.DaySeconds / count)
	for i := int64(1); i < count; i++ {
		back, next := i*calendar.DaySeconds/count, (i+1)*calendar.DaySeconds/count
		d.probes = append(d.probes, &probe{
			sample: d.sample, place: store.Place{Sample: d.sample.Name, Day: d.date, Probe: int(i)},
			moment: first.before(back), arc: next - back, rate: rate,
		})
	}
}

// survey gives every probe a usable rate. A few go first, so that the rest can size their slices to their own hours.
// So does the one just after midnight, which needs several pages in turn and would otherwise hold up the day's end.
func (d *dayReader) survey() error {
	const pilots = 4
	stride := (len(d.probes) + pilots - 1) / pilots
	waits := func(p *probe) bool {
		return p.place.Probe%stride != 0 && p.moment >= calendar.DaySeconds/int64(len(d.probes))
	}
	err := d.rounds(func() []*probe { return slices.DeleteFunc(d.short(enoughPosts), waits) })
	if err != nil {
		return err
	}
	for i, p := range d.probes {
		if before, after := i-i%stride, i-i%stride+stride; waits(p) {
			if after >= len(d.probes) {
				after = 0
			}
			p.rate = (d.probes[before].measured() + d.probes[after].measured()) / 2
		}
	}
	return d.rounds(func() []*probe { return d.short(enoughPosts) })
}

// rounds steps the chosen probes side by side, again and again, until none is chosen or the day's ceiling is reached.
func (d *dayReader) rounds(choose func() []*probe) error {
	for {
		billed := 0
		for _, p := range d.probes {
			billed += p.billed
		}
		chosen := choose()
		chosen = chosen[:max(0, min(len(chosen), (dayCeiling(d.sample.Pages)*queries.PageSize-billed)/queries.PageSize))]
		if len(chosen) == 0 {
			return nil
		}
		var round errgroup.Group
		for _, p := range chosen {
			round.Go(func() error { return p.step(d.buyer) })
		}
		if err := round.Wait(); err != nil {
			return err
		}
	}
}

func (d *dayReader) unfinished() []*probe {
	return slices.DeleteFunc(slices.Clone(d.probes), func(p *probe) bool { return p.done() || p.stalled })
}

// short lists the unfinished probes that have fewer posts than this.
func (d *dayReader) short(posts int) []*probe {
	return slices.DeleteFunc(d.unfinished(), func(p *probe) bool { return p.posts() >= posts })
}

// affordable lists the probes that what is left of the allowance lets go on, those that have read least first.
// A day that looks covered may go past its allowance to find out, since that costs only empty pages.
func (d *dayReader) affordable() []*probe {
	left, unread := d.sample.Pages*queries.PageSize, 0.0
	for _, p := range d.probes {
		left, unread = left-p.posts(), unread+p.estimate()-float64(p.posts())
	}
	probes := d.unfinished()
	if left > -queries.PageSize && !slices.ContainsFunc(probes, func(p *probe) bool { return p.estimate()-float64(p.posts()) >= 5 }) {
		return probes
	}
	slices.SortStableFunc(probes, func(a, b *probe) int { return cmp.Compare(a.place.Step, b.place.Step) })
	// The last part of a page is worth a whole one only while the day may yet fit.
	if unread < float64(2*left+queries.PageSize) {
		left += queries.PageSize - 1
	}
	return probes[:max(0, min(len(probes), left/queries.PageSize))]
}

func (d *dayReader) outcome(err error) store.Day {
	day := store.Day{Date: d.date, How: store.Counted, Pages: d.sample.Pages, Read: d.probes[0].asked}
	seen := 0
	for _, p := range d.probes {
		seen += p.posts()
		day.Posts += p.estimate()
		day.Probes = append(day.Probes, store.Probe{Until: d.date.Unix() + p.moment, Seconds: p.read(), Weight: p.estimate() / float64(max(1, p.posts()))})
		switch {
		case p.done():
		case p.stalled || p.posts() < enoughPosts:
			day.Stop = store.Stalled
		default:
			day.How = store.Sampled
		}
	}
	if err != nil {
		day.Stop = haltOf(err).stop
	}
	if day.Stop != "" {
		if day.How, day.Posts = store.PartlyRead, float64(seen); seen == 0 {
			day.How = store.Missing
		}
	}
	if day.How != store.Sampled {
		day.Probes = nil
	}
	return day
}
