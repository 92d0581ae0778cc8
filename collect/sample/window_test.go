package sample

import (
	"testing"

	"xstudy/collect/store"
	"xstudy/queries"
)

// A first guess made at night is a third of the truth here. Slices cut from it would be too wide, and bought twice.
func TestBusyDaysArePlannedFromACountedDayAndNotFromTheGuess(t *testing.T) {
	const guess, truth = 1000, 3000
	window := queries.Sample{Pages: 1000}
	for day := 1; day < 28; day++ {
		guides := make([]store.Day, Guides(window, guess, day))
		for i := range guides {
			guides[i] = store.Day{How: store.Counted, Posts: truth}
		}
		if expected := Expect(guess, guides); expected != truth {
			t.Errorf("day %d is planned for %v posts, want %d", day, expected, truth)
		}
	}
}
