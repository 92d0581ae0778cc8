// Package archive knows what a workspace's runs already hold: which reading of a day is best, what need not be bought
// again, which run answers for a piece of work, and how much of the month's budget is left.
package archive

import (
	"cmp"
	"slices"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// An Archive lists the runs that a study can draw on. It opens a run only when one of its days is asked for.
// It is not safe for concurrent use.
type Archive struct {
	// Own are the study's runs, oldest first.
	Own []*store.Entry
	// Shared are other studies' runs from the same server, oldest first. None is simulated or imported.
	Shared []*store.Entry

	ws    store.Workspace
	study string
}

// Open lists the runs behind a study's history. Other studies' runs are shared if they come from a server that this
// study has bought from, so that a renamed study keeps the days before its window. A study with no runs at all takes
// the server that the workspace used last.
func Open(ws store.Workspace, study string) (*Archive, error) {
	a, err := list(ws, study)
	if err != nil {
		return nil, err
	}
	servers := map[string]bool{}
	for _, entry := range a.Own {
		if entry.Source == store.FromService {
			servers[entry.Server] = true
		}
	}
	if len(a.Own) == 0 && len(a.Shared) > 0 {
		servers[a.Shared[len(a.Shared)-1].Server] = true
	}
	a.Shared = slices.DeleteFunc(a.Shared, func(entry *store.Entry) bool { return !servers[entry.Server] })
	return a, nil
}

// list finds the study's runs, and all that other studies bought.
func list(ws store.Workspace, study string) (*Archive, error) {
	own, err := ws.List(study)
	if err != nil {
		return nil, err
	}
	a := &Archive{Own: own, ws: ws, study: study}
	for _, other := range ws.Studies() {
		if ws.Data(other) == ws.Data(study) {
			continue
		}
		entries, err := ws.List(other)
		if err != nil {
			ws.PassOver(err)
		}
		for _, entry := range entries {
			if entry.Source == store.FromService {
				a.Shared = append(a.Shared, entry)
			}
		}
	}
	slices.SortStableFunc(a.Shared, func(x, y *store.Entry) int {
		return cmp.Or(x.Started.Compare(y.Started), cmp.Compare(x.ID, y.ID))
	})
	return a, nil
}

// Span runs from the first to the last day that any run's window read for a query. It is zero if none did.
func (a *Archive) Span(query string) calendar.Window {
	var span calendar.Window
	for _, entry := range slices.Concat(a.Own, a.Shared) {
		for i := range entry.Samples {
			sample := &entry.Samples[i]
			if !sample.ByDay() || sample.Query != query {
				continue
			}
			if span.Days() == 0 {
				span = sample.Window
			}
			span.From = min(span.From, sample.Window.From)
			span.To = max(span.To, sample.Window.To)
		}
	}
	return span
}

// Readings returns, by day, what the runs' windows hold of a query on the given days. Imports and newest-first
// samples list no days, so their readings are for the caller to add. settleHours is the search's present setting.
func (a *Archive) Readings(query string, settleHours int, days calendar.Window) map[calendar.Day][]Reading {
	readings := map[calendar.Day][]Reading{}
	for _, entry := range a.covering(query, days) {
		run := entry.Open()
		if run == nil {
			continue
		}
		for i := range run.Samples {
			sample := &run.Samples[i]
			if !covers(sample, query, days) {
				continue
			}
			for _, day := range sample.Days {
				if days.Contains(day.Date) {
					early := !Settled(day.Date+1, settleHours, day.Read)
					reading := Reading{Day: day, Run: run, Sample: sample.Name, Query: query, Early: early}
					readings[day.Date] = append(readings[day.Date], reading)
				}
			}
		}
	}
	return readings
}

func (a *Archive) covering(query string, days calendar.Window) []*store.Entry {
	var found []*store.Entry
	for _, entry := range slices.Concat(a.Own, a.Shared) {
		for i := range entry.Samples {
			if covers(&entry.Samples[i], query, days) {
				found = append(found, entry)
				break
			}
		}
	}
	return found
}

func covers(sample *store.Outcome, query string, days calendar.Window) bool {
	return sample.ByDay() && sample.Query == query && sample.Window.Overlaps(days)
}
