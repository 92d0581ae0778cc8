package queries

import (
	"cmp"
	"slices"
)

// events returns the [[event]] sections, oldest first and each once.
func (r *reader) events(root *value) []Event {
	var events []Event
	for _, table := range r.tables(root, "event", MaxEvents) {
		r.only(table, "date", "label")
		event := Event{
			Date:  r.day(r.need(table, "date", "2026-07-31")),
			Label: r.label(r.need(table, "label", `"Version 2.5 released"`)),
		}
		if !slices.Contains(events, event) {
			events = append(events, event)
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.Date, b.Date) })
	return events
}
