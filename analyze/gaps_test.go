package analyze_test

import (
	"strings"
	"testing"
	"time"

	"xstudy/collect/store"
)

// Posts are an hour apart, so wherever files reach there are 24 a day.
func TestTimeBetweenSavedFilesIsMissing(t *testing.T) {
	recent, old := posts(0, 73, nil), posts(720, 793, nil)
	s, memo := analyzed(t, "", file{"a", old}, file{"a", recent}, file{"b", posts(1000, 1793, func(_ int, p *saved) { p.Time = p.Time.Add(1000 * time.Hour) })})
	a := s.Searches["a"].Latest
	equal(t, "posts a day", a.PerDay.Value, 24)
	equal(t, "the ratio", s.Ratios[0].Ratio.Value, 1)
	equal(t, "the ratio's days", s.Ratios[0].Days, 6)
	equal(t, "a rate over the span", a.SpanPerDay.Known(), false)
	days := map[store.How]int{}
	for _, day := range a.Days {
		days[day.How]++
	}
	// The files run from noon on 17 to 20 April, and on 17 to 20 May.
	equal(t, "whole days", days[store.FromFiles], 4)
	equal(t, "partly read days", days[store.PartlyRead], 4)
	equal(t, "missing days", days[store.Missing], 26)
	equal(t, "said in the memo", strings.Contains(memo, "skip some time"), true)
}
