package change_test

import (
	"fmt"
	"slices"
	"testing"

	"xstudy/analyze/change"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func weeks(perDay ...float64) []summary.Day {
	var posts []float64
	for _, level := range perDay {
		posts = append(posts, slices.Repeat([]float64{level}, 7)...)
	}
	return counted(posts...)
}

func lastWeek(days []summary.Day) summary.Change {
	return change.Compare(days, days[len(days)-1].Date+1, summary.Week)
}

func ExampleCompare() {
	days := weeks(100, 104, 98, 101, 100, 53)
	moved := change.Compare(days, days[len(days)-1].Date+1, summary.Week)
	fmt.Println(moved.Ratio.Value, moved.Verdict)
	// Output: 0.53 down
}

func TestACountedFallIsExactEvenWithoutAVerdict(t *testing.T) {
	got := lastWeek(weeks(100, 53))
	low, high := got.Ratio.Bounds()
	if got.Ratio.Value != 0.53 || low != 0.53 || high != 0.53 || got.Verdict != summary.TooLittle {
		t.Errorf("got %v (%v to %v), %s", got.Ratio.Value, low, high, got.Verdict)
	}
}

func TestNothingIsComparedAcrossAGapOrAChangeOfSource(t *testing.T) {
	if got := lastWeek(weeks(100, 100, 100, -1, 300)); got.Ratio.Withheld != change.NotCovered {
		t.Errorf("across a gap: %+v", got)
	}
	days := weeks(20, 20, 20, 20, 20, 20, 100, 100, 100, 100)
	for i := range 42 {
		days[i].How = store.FromFiles
	}
	if got := lastWeek(days[:49]); got.Ratio.Withheld != change.MixedSources {
		t.Errorf("across sources: %+v", got)
	}
	if len(change.Spikes(days))+len(change.Steps(days)) > 0 {
		t.Errorf("found %v and %v", change.Spikes(days), change.Steps(days))
	}
}

func TestADayOfFormat1HasASamplingError(t *testing.T) {
	days := weeks(100, 150)
	for i := range days {
		days[i].How = store.Sampled
		days[i].Seen = 20
	}
	low, high := lastWeek(days).Ratio.Bounds()
	if low > 1.3 || high < 1.7 {
		t.Errorf("1.5 (%v to %v) from 140 posts a week", low, high)
	}
}

func TestVerdictRates(t *testing.T) {
	for _, samplingError := range []float64{0, 0.2} {
		flat := world{days: 105, perDay: 200, bursty: true, samplingError: samplingError}
		wrong := rate(1000, func(seed int) bool {
			days, _ := flat.draw(seed)
			return lastWeek(days).Verdict != summary.Unclear
		})
		rise := world{days: 105, perDay: 200, samplingError: samplingError / 1.5, times: from(98, 1.5)}
		found := rate(300, func(seed int) bool {
			days, _ := rise.draw(seed)
			return lastWeek(days).Verdict == summary.Up
		})
		t.Logf("sampling error %v: false verdicts %.3f, rises found %.3f", samplingError, wrong, found)
		if wrong > 0.07 || found < 0.95 {
			t.Fail()
		}
	}
}

func TestStepRates(t *testing.T) {
	for _, samplingError := range []float64{0, 0.2} {
		flat := world{days: 140, perDay: 200, bursty: true, samplingError: samplingError}
		wrong := rate(400, func(seed int) bool {
			days, _ := flat.draw(seed)
			return len(change.Steps(days)) > 0
		})
		doubling := flat
		doubling.times = from(112, 2)
		found := rate(400, func(seed int) bool {
			days, _ := doubling.draw(seed)
			return slices.ContainsFunc(change.Steps(days), func(step change.Step) bool {
				return step.Date >= monday+105 && step.Date <= monday+119 &&
					step.After.PerDay.Value > step.Before.PerDay.Value
			})
		})
		t.Logf("sampling error %v: false steps %.3f, doublings found within a week %.3f", samplingError, wrong, found)
		if wrong > 0.1 || found < 0.8 {
			t.Fail()
		}
	}
}

func TestARiseAndItsEndAreBothFoundInALongSeries(t *testing.T) {
	days, _ := world{days: 730, perDay: 100, times: func(day int) float64 {
		return from(300, 2)(day) / from(360, 2)(day)
	}}.draw(1)
	var dates []calendar.Day
	for _, step := range change.Steps(days) {
		dates = append(dates, step.Date-monday)
	}
	if !slices.Equal(dates, []calendar.Day{300, 360}) {
		t.Errorf("steps on days %d", dates)
	}
}

func TestSpikeRates(t *testing.T) {
	noisy := world{days: 140, perDay: 300, bursty: true, samplingError: 0.3}
	wrong := 0
	for seed := range 100 {
		days, truth := noisy.draw(seed)
		for _, spike := range change.Spikes(days) {
			at := int(spike.Date - monday)
			before := slices.Sorted(slices.Values(truth[max(0, at-28):at]))
			if truth[at] < 1.5*before[len(before)/2] {
				wrong++
			}
		}
	}
	planted := world{days: 70, perDay: 300, samplingError: 0.25, times: func(day int) float64 {
		return from(60, 4)(day) / from(61, 4)(day)
	}}
	found := rate(200, func(seed int) bool {
		days, _ := planted.draw(seed)
		return slices.ContainsFunc(change.Spikes(days), func(spike change.Spike) bool {
			return spike.Date == monday+60
		})
	})
	t.Logf("%d false spikes in 14,000 days; %.3f of fourfold days found", wrong, found)
	if wrong > 14000/200 || found < 0.93 {
		t.Fail()
	}
}

func TestLaterDaysNeverChangeASpike(t *testing.T) {
	days, _ := world{days: 200, perDay: 50, bursty: true, times: from(100, 3)}.draw(3)
	all := change.Spikes(days)
	if len(all) == 0 {
		t.Fatal("the world has no spikes")
	}
	for end := range len(days) {
		want := slices.DeleteFunc(slices.Clone(all), func(s change.Spike) bool { return s.Date >= days[end].Date })
		if got := change.Spikes(days[:end]); !slices.Equal(got, want) {
			t.Fatalf("after %d days: %v, want %v", end, got, want)
		}
	}
}

func TestABusyWeekdayIsNoSpike(t *testing.T) {
	days := counted(slices.Repeat([]float64{300, 100, 100, 100, 100, 100, 100}, 10)...)
	for _, spike := range change.Spikes(days) {
		if spike.Date >= monday+14 {
			t.Errorf("%s is a Monday like the others", spike.Date)
		}
	}
}
