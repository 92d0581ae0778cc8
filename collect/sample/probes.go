package sample

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A ProbePage is a page that a run of format 1 bought for a day. Such a run read backwards from evenly spaced moments,
// in probes.
type ProbePage struct {
	Attempt *store.Attempt
	Page    post.Page
}

// A probe is what one of them read.
type probe struct {
	moment int64
	read   []span
}

// FromProbes takes over a day from an unfinished run of format 1, given its pages in order. If they amount to a
// sample, that is returned. Otherwise the Day goes on with the time that they did not cover.
func FromProbes(sample queries.Sample, date calendar.Day, pages []ProbePage) (*Day, *store.Day) {
	d := newDay(sample, date)
	d.counting = true
	for _, page := range pages {
		d.note(page.Page, page.Attempt.Time)
	}
	d.billed = min(float64(len(d.seen)), d.allowance.posts())

	probes := readProbes(sample, pages)
	var read []span
	for _, p := range probes {
		read = append(read, p.read...)
	}
	unreadUntil := d.whole().until
	for _, s := range slices.Backward(merge(read)) {
		d.cells = append(d.cells, d.slice(span{s.until, unreadUntil}, likelyPosts, 1)...)
		done := d.slice(s, 0, 1)[0]
		for _, page := range pages {
			done.chain.note(page.Page)
		}
		done.closed = true
		d.cells = append(d.cells, done)
		unreadUntil = s.from
	}
	d.cells = append(d.cells, d.slice(span{d.whole().from, unreadUntil}, likelyPosts, 1)...)
	gaps := filter(slices.Values(d.cells), (*cell).open)
	if len(gaps) == 0 {
		return d, nil
	}
	if !d.allowance.fits(d.Expected()) {
		d.sampleGaps(gaps)
	}
	return d, d.weighProbes(probes)
}

// sampleGaps shares what is left of the allowance among the unread parts of a day too busy to count.
func (d *Day) sampleGaps(gaps []*cell) {
	perSecond := pace(d.cells...)
	price := max(d.allowance.posts()-d.billed, d.allowance.posts()/2)
	unread := 0.0
	for _, gap := range gaps {
		unread += gap.seconds()
	}
	for _, gap := range gaps {
		gap.handOver(gap.span, d.draw(gap.span, perSecond*gap.seconds(), price*gap.seconds()/unread, 1))
	}
}

var timeBounds = regexp.MustCompile(`since_time:(\d+) until_time:(\d+)$`)

// readProbes works out from the requests' own time bounds what each probe covered.
func readProbes(sample queries.Sample, pages []ProbePage) []probe {
	var probes []probe
	var list *chain
	for i, page := range pages {
		bounds := timeBounds.FindStringSubmatch(page.Attempt.Params.Query)
		if bounds == nil {
			continue
		}
		since, _ := strconv.ParseInt(bounds[1], 10, 64)
		until, _ := strconv.ParseInt(bounds[2], 10, 64)
		if len(probes) == 0 || page.Attempt.Probe != pages[i-1].Attempt.Probe {
			probes = append(probes, probe{moment: until})
		}
		if list == nil || list.since != since || list.until != until {
			list = newChain(sample, since, until)
		}
		list.note(page.Page)
		if page.Page.HasNext {
			since = list.oldest()
		}
		p := &probes[len(probes)-1]
		p.read = merge(append(p.read, span{since, until}))
	}
	return probes
}

// merge joins the spans that touch, oldest first, and drops empty ones.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var merged []span
	for _, s := range spans {
		last := len(merged) - 1
		if last >= 0 && s.from <= merged[last].until {
			merged[last].until = max(merged[last].until, s.until)
		} else if s.seconds() > 0 {
			merged = append(merged, s)
		}
	}
	return merged
}

// weighProbes gives the day as a sample if the probes had gone round it and spent its allowance, and otherwise nil.
func (d *Day) weighProbes(probes []probe) *store.Day {
	if float64(len(d.seen)) <= d.allowance.posts()-queries.PageSize {
		return nil
	}
	day := &store.Day{Date: d.date, How: store.Sampled, Pages: d.sample.Pages, Read: d.asked}
	arc := calendar.DaySeconds / float64(len(probes))
	for i, p := range probes {
		back := (probes[0].moment - p.moment + calendar.DaySeconds) % calendar.DaySeconds
		posts, seconds := 0.0, 0.0
		for _, s := range p.read {
			posts += float64(len(d.timesIn(s)))
			seconds += s.seconds()
		}
		weight := 1.0
		if seconds < arc-1 {
			weight = max(1, (posts-1)/(seconds-0.5)*arc/posts)
		}
		if back != int64(i*calendar.DaySeconds/len(probes)) || seconds < arc-1 && posts < queries.PageSize/2 {
			return nil
		}
		day.Probes = append(day.Probes, store.Probe{Until: p.moment, Seconds: int64(seconds), Weight: weight})
		day.Posts += weight * posts
	}
	return day
}
