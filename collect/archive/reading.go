package archive

import (
	"cmp"
	"slices"
	"time"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A Reading is what one run learned about one query on one day.
type Reading struct {
	store.Day
	Run *store.Run
	// Sample is the run's own name for the sample, and Query its text.
	Sample, Query string
	// Early is set for a day that was read before it had settled, so that late posts may be missing.
	Early bool
}

// Imported reports whether the reading comes from saved files.
func (r Reading) Imported() bool { return r.Run.Source == store.FromImport }

// Best chooses among the readings of one day, whatever their order. It is the zero Reading if there are none.
//
// Buying a day again by name sets aside all that was read before. A later run's doubt about an empty day sets aside
// the zeros before it. Of the rest, a collected day comes before an imported one, a whole day before a part, a settled
// day before an early one, a counted day before a sampled one, and a larger allowance before a smaller. Then the one
// read soonest wins, because search returns less of the past as it ages.
func Best(readings []Reading) Reading {
	var standing []Reading
	for _, reading := range readings {
		if !slices.ContainsFunc(readings, reading.setAsideBy) {
			standing = append(standing, reading)
		}
	}
	if len(standing) == 0 {
		return Reading{}
	}
	return slices.MinFunc(standing, compare)
}

// BestUsable is Best among the readings that pass usable, such as those whose pages are still there. It asks only
// about readings that would win. A missing day needs no pages, and is never asked about.
func BestUsable(readings []Reading, usable func(Reading) bool) Reading {
	readings = slices.Clone(readings)
	for {
		best := Best(readings)
		if best.Run == nil || best.How == store.Missing || usable(best) {
			return best
		}
		readings = slices.DeleteFunc(readings, func(r Reading) bool {
			return r.Run == best.Run && r.Sample == best.Sample
		})
	}
}

func (r Reading) setAsideBy(other Reading) bool {
	if r.Imported() || r.How == store.Missing {
		return false
	}
	if other.Rebought && other.How.Whole() && other.Read.After(r.Read) {
		return true
	}
	return other.Stop == store.EmptyDay && r.Posts == 0 && !r.Confirmed && compareRuns(other.Run, r.Run) > 0
}

// A grade is how much a reading says about its day. Lower is better.
type grade int

const (
	counted grade = iota
	sampled
	countedEarly
	sampledEarly
	provisional
	partlyRead
	imported
	partlyImported
	doubted
	missing
)

func (r Reading) grade() grade {
	switch {
	case r.Stop == store.EmptyDay:
		return doubted
	case r.How == store.Missing:
		return missing
	case r.Imported() && r.How.Whole():
		return imported
	case r.Imported():
		return partlyImported
	case r.How == store.PartlyRead:
		return partlyRead
	case r.Provisional:
		return provisional
	case r.How == store.Sampled && r.Early:
		return sampledEarly
	case r.How == store.Sampled:
		return sampled
	case r.Early:
		return countedEarly
	}
	return counted
}

// compare puts the better reading first. Copies of one reading are told apart by their runs, the oldest first, so
// that the choice stays the same as later runs reuse it.
func compare(a, b Reading) int {
	if order := cmp.Compare(a.grade(), b.grade()); order != 0 {
		return order
	}
	fuller := 0
	switch a.grade() {
	case sampled, sampledEarly:
		fuller = cmp.Compare(b.Pages, a.Pages)
	case partlyRead, imported, partlyImported:
		fuller = cmp.Compare(b.Posts, a.Posts)
	default:
		// A zero that a later purchase filled was an outage.
		fuller = cmp.Compare(min(b.Posts, 1), min(a.Posts, 1))
	}
	return cmp.Or(fuller, a.Read.Compare(b.Read), compareRuns(a.Run, b.Run), cmp.Compare(a.Sample, b.Sample))
}

func compareRuns(a, b *store.Run) int {
	return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Study, b.Study))
}

// Settled reports whether, at the time read, settleHours had passed since the midnight end.
func Settled(end calendar.Day, settleHours int, read time.Time) bool {
	return !read.Before(end.Time().Add(time.Duration(settleHours) * time.Hour))
}
