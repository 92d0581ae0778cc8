package queries

import (
	"fmt"
	"testing"
	"time"
)

func TestWindows(t *testing.T) {
	now := time.Date(2026, 10, 10, 5, 0, 0, 0, time.UTC)
	for keys, want := range map[string]string{
		"days = 7":                               "{2026-10-02 2026-10-09}",
		"days = 7\nsettle_hours = 5":             "{2026-10-03 2026-10-10}",
		"days = 7\nuntil = 2026-09-08":           "{2026-09-01 2026-09-08}",
		"since = 2026-10-01\nuntil = 2026-12-01": "{2026-10-01 2026-10-09}",
		"since = 2026-10-09":                     `search "a" has no whole, settled day yet: its window starts on 2026-10-09`,
		"since = 2010-01-01":                     `search "a" has a window of more than 3660 days`,
	} {
		samples, err := mustParse(t, named+search+keys).Samples(now, 0)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(samples[0].Window)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", keys, got, want)
		}
	}
}
