package record

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"xstudy/collect/post"
)

const (
	// firstRealID is below every id but those of X's first weeks, and above any file's row numbers.
	firstRealID = 1_000_000
	// untimedIDsEnd is the day after X began to put the time into ids, in Unix seconds.
	untimedIDsEnd = 1289000000
	// zoneReach is how far a day or a local time can lie from the true time.
	zoneReach = 38 * 3600
)

// doubtID says why a column of numbers is not the posts' ids, or returns "".
func (p *plan) doubtID(c *column) string {
	// Different texts under one id: it is the id of an account or a thread.
	texts := map[string]string{}
	clashes := 0
	for _, record := range slices.Sorted(maps.Keys(c.sample)) {
		text := p.sampled(Text, record)
		if earlier, found := texts[c.sample[record]]; found && !sameText(earlier, text) {
			clashes++
		}
		texts[c.sample[record]] = text
	}
	switch {
	case 10*clashes > len(c.sample):
		return "different posts share its values"
	case p.isServiceVocabulary():
		p.smallIDs = true
	case !c.mostly(func(value string) bool { return parseID(value) >= firstRealID }):
		return "it holds row numbers"
	}
	return ""
}

// isServiceVocabulary reports whether the records are the service's posts, whose ids are never row numbers.
func (p *plan) isServiceVocabulary() bool {
	has := func(name string) bool {
		return slices.ContainsFunc(p.columns, func(c *column) bool { return c.name == name })
	}
	return has("createdAt") && (has("likeCount") || has("author.userName") || has("author.id"))
}

// sampled returns a field's value in a record of the sample.
func (p *plan) sampled(field Field, record int) string {
	for _, c := range p.own[field] {
		if value, found := c.sample[record]; found {
			return value
		}
	}
	return ""
}

// idTimes returns the times in the sample's ids and links, by record.
func (p *plan) idTimes() map[int]int64 {
	times := map[int]int64{}
	for record := range p.records {
		linked, _ := parseLink(p.sampled(URL, record))
		if unix := post.TimeOfID(cmp.Or(parseID(p.sampled(ID, record)), linked)); unix != 0 {
			times[record] = unix
		}
	}
	return times
}

// datesConfirm reports whether some column of dates agrees with the times in a column of ids.
func (p *plan) datesConfirm(ids *column) bool {
	return slices.ContainsFunc(p.columns, func(dates *column) bool {
		return len(dates.sample) >= len(ids.sample) && ids.agrees(dates, func(id, value string) bool {
			return isNear(value, post.TimeOfID(parseID(id)), anyOrder)
		})
	})
}

// isNear reports whether a date can be the given time, in some zone and one of the allowed orders.
func isNear(value string, unix int64, allowed order) bool {
	d, ok := parseDate(value)
	return ok && slices.ContainsFunc([]order{dayFirst, monthFirst, yearFirst}, func(o order) bool {
		read, valid := d.unix(o&allowed, nil)
		return valid && max(read-unix, unix-read) <= zoneReach
	})
}

// checkAgainstIDs returns the columns of dates that the posts' ids leave standing.
func (p *plan) checkAgainstIDs(candidates []candidate) ([]candidate, error) {
	times := p.idTimes()
	// Made-up ids count up from one number, and so all hold the same second.
	p.timedIDs = len(times) == 1 || spanOf(times) > 0
	if !p.timedIDs || 10*len(times) < 9*p.records || len(candidates) == 0 {
		return candidates, nil
	}
	for i, c := range candidates {
		if !c.isNearAll(times, anyOrder) {
			continue
		}
		for _, other := range slices.Delete(slices.Clone(candidates), i, i+1) {
			p.leave(other.column, Time, fmt.Sprintf("%q fits better", c.name))
		}
		return []candidate{c}, nil
	}
	best := candidates[0]
	surelyIDs := p.has(URL) || slices.ContainsFunc(p.named(ID, false), func(c candidate) bool {
		return c.rank < plainIDRank
	})
	switch {
	case p.isMapped(best.column):
	case (surelyIDs || best.rank > postedRank) && best.isTimeOfSaving(times):
		for _, c := range candidates {
			p.leave(c.column, Time, "the ids show that it is not when the posts were made")
		}
		return nil, nil
	case best.rank > postedRank:
		return nil, &Question{
			Problem: fmt.Sprintf("column %q and the posts' ids give different times", best.name),
			Mend: fmt.Sprintf("add %s to trust the column, or --map time= to trust the ids",
				mapFlag(Time, best.name)),
		}
	}
	p.timedIDs = false
	return candidates, nil
}

func spanOf(times map[int]int64) int64 {
	if len(times) == 0 {
		return 0
	}
	values := slices.Collect(maps.Values(times))
	return slices.Max(values) - slices.Min(values)
}

// isNearAll reports whether nine in ten of the column's dates are near the given times.
func (c *column) isNearAll(times map[int]int64, allowed order) bool {
	near := 0
	for record, unix := range times {
		if isNear(c.sample[record], unix, allowed) {
			near++
		}
	}
	return near > 0 && 10*near >= 9*min(len(times), len(c.sample))
}

// isTimeOfSaving reports whether the column's dates all come after the posts' times, and lie closer together.
func (c *column) isTimeOfSaving(times map[int]int64) bool {
	saved := map[int]int64{}
	for record, value := range c.sample {
		d, _ := parseDate(value)
		unix, ok := d.unix(anyOrder, nil)
		if ok && unix+zoneReach < times[record] {
			return false
		}
		if ok {
			saved[record] = unix
		}
	}
	return spanOf(saved) < spanOf(times)
}

// sameTime allows for one of two dates being a day alone, or in another zone.
func sameTime(a, b string) bool {
	first, _ := parseDate(a)
	second, _ := parseDate(b)
	x, _ := first.unix(anyOrder, nil)
	y, _ := second.unix(anyOrder, nil)
	if min(first.precision, second.precision) == dayOnly {
		return isNear(a, y, anyOrder) || isNear(b, x, anyOrder)
	}
	const quarterHour, lostSeconds = 900, 60
	apart := max(x-y, y-x)
	return apart <= zoneReach && (apart+lostSeconds)%quarterHour <= 2*lostSeconds
}

// settleTime puts the most exact column of dates first, and learns each one's order of day and month.
func (p *plan) settleTime() {
	precisions := map[*column]precision{}
	for _, c := range p.own[Time] {
		for _, value := range c.sample {
			c.narrowOrder(value)
			d, _ := parseDate(value)
			precisions[c] = max(precisions[c], d.precision)
		}
	}
	slices.SortStableFunc(p.own[Time], func(a, b *column) int { return cmp.Compare(precisions[b], precisions[a]) })
	c := p.undecided()
	if c == nil {
		return
	}
	times := p.roughTimes()
	for _, o := range []order{dayFirst, monthFirst, yearFirst} {
		if len(times) > 0 && c.isNearAll(times, o) {
			c.orders = o
			return
		}
	}
}

// roughTimes is idTimes, with the ids that have lost digits. Those still give the time to within the hour.
func (p *plan) roughTimes() map[int]int64 {
	times := p.idTimes()
	for _, c := range p.named(ID, false) {
		for record, value := range c.sample {
			id, err := strconv.ParseFloat(strings.Replace(bareID(value), ",", ".", 1), 64)
			if err == nil && id < math.MaxInt64 && id > 0 && post.TimeOfID(uint64(id)) != 0 {
				times[record] = cmp.Or(times[record], post.TimeOfID(uint64(id)))
			}
		}
	}
	return times
}

// undecided returns the column of dates if it is not yet known which of its numbers is the day.
func (p *plan) undecided() *column {
	if len(p.own[Time]) > 0 && p.own[Time][0].isUndecided() {
		return p.own[Time][0]
	}
	return nil
}

// narrowOrder learns from a record beyond the sample.
func (p *plan) narrowOrder(cells []Cell) {
	c := p.undecided()
	for _, cell := range cells {
		if c != nil && cell.Name == c.name {
			c.narrowOrder(cell.Value)
		}
	}
}
