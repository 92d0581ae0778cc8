package archive_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/store"
)

// reading is by a run that started, and read the day, at an hour of 1 June 2026.
func reading(hour int, day store.Day) archive.Reading {
	day.Read = time.Date(2026, time.June, 1, hour, 0, 0, 0, time.UTC)
	return archive.Reading{Day: day, Run: &store.Run{ID: fmt.Sprint("run ", hour), Started: day.Read}}
}

func ExampleBest() {
	best := archive.Best([]archive.Reading{
		reading(1, store.Day{How: store.Sampled, Pages: 2, Posts: 243}),
		reading(2, store.Day{How: store.Sampled, Pages: 6, Posts: 154}),
		reading(3, store.Day{How: store.PartlyRead, Posts: 40}),
	})
	fmt.Println(best.Run.ID, best.Posts)
	// Output: run 2 154
}

func TestBest(t *testing.T) {
	var (
		counted     = store.Day{How: store.Counted, Posts: 30}
		sampled     = store.Day{How: store.Sampled, Posts: 50, Pages: 2}
		larger      = store.Day{How: store.Sampled, Posts: 40, Pages: 4}
		rebought    = store.Day{How: store.Sampled, Posts: 60, Pages: 2, Rebought: true}
		cutRebuy    = store.Day{How: store.PartlyRead, Posts: 5, Rebought: true}
		partial     = store.Day{How: store.PartlyRead, Posts: 9}
		imported    = store.Day{How: store.FromFiles, Posts: 20}
		fuller      = store.Day{How: store.FromFiles, Posts: 25}
		zero        = store.Day{How: store.Counted}
		provisional = store.Day{How: store.Counted, Provisional: true}
		confirmed   = store.Day{How: store.Counted, Confirmed: true}
		doubted     = store.Day{How: store.Missing, Stop: store.EmptyDay}
		missing     = store.Day{How: store.Missing, Stop: store.Budget}
	)
	for name, c := range map[string]struct {
		// days are in the order of their runs. The one at early, counted from 1, had not settled.
		days        []store.Day
		early, want int
	}{
		"the sooner of equals":                {days: []store.Day{counted, counted}, want: 0},
		"counted before sampled":              {days: []store.Day{larger, counted}, want: 1},
		"a larger allowance":                  {days: []store.Day{sampled, larger, sampled}, want: 1},
		"settled before early":                {days: []store.Day{counted, sampled}, early: 1, want: 1},
		"a rebuy before all that was earlier": {days: []store.Day{counted, rebought, rebought}, want: 2},
		"a better reading after a rebuy":      {days: []store.Day{counted, rebought, larger}, want: 2},
		"not a rebuy that was cut short":      {days: []store.Day{sampled, cutRebuy}, want: 0},
		"partial before imported":             {days: []store.Day{imported, partial, missing}, want: 1},
		"the fuller import":                   {days: []store.Day{imported, fuller, missing}, want: 1},
		"a doubt after a zero":                {days: []store.Day{zero, doubted, missing}, want: 1},
		"a zero after a doubt":                {days: []store.Day{zero, doubted, zero}, want: 2},
		"a confirmed zero":                    {days: []store.Day{confirmed, doubted}, want: 0},
		"a final zero":                        {days: []store.Day{provisional, zero}, want: 1},
		"posts before a zero":                 {days: []store.Day{zero, counted, doubted}, want: 1},
		"an import of a doubted day":          {days: []store.Day{zero, doubted, imported}, want: 2},
	} {
		var readings []archive.Reading
		for i, day := range c.days {
			r := reading(i, day)
			r.Early = c.early == i+1
			if day.How == store.FromFiles {
				r.Run.Source = store.FromImport
			}
			readings = append(readings, r)
		}
		want := readings[c.want].Run
		for range 2 {
			if got := archive.Best(readings).Run; got != want {
				t.Errorf("%s: got %s, want %s", name, got.ID, want.ID)
			}
			slices.Reverse(readings)
		}
	}
}

func TestBestUsableFallsBack(t *testing.T) {
	readings := []archive.Reading{reading(1, store.Day{How: store.Counted}), reading(2, store.Day{How: store.Sampled})}
	got := archive.BestUsable(readings, func(r archive.Reading) bool { return r.How == store.Sampled })
	none := archive.BestUsable(readings, func(archive.Reading) bool { return false })
	if got.Run != readings[1].Run || none.Run != nil {
		t.Errorf("got %v, and with nothing usable %v", got.Run, none.Run)
	}
}
