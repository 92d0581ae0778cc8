package change_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
)

// topics draws 20 topics of 1% to 20% among 400 posts a week. wobble is how much a share moves for no lasting reason,
// on the log scale. first, where it is set, gives the first topic's share.
func topics(seed, weeks int, wobble float64, first func(week int) float64) []*change.Track {
	const posts = 400
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	tracks := make([]*change.Track, 20)
	for i := range tracks {
		tracks[i] = change.NewShareTrack()
		for week := range weeks {
			share := float64(i+1) / 100
			if i == 0 && first != nil {
				share = first(week)
			}
			share *= math.Exp(wobble * random.NormFloat64())
			tracks[i].AddShare(distuv.Binomial{N: posts, P: share, Src: random}.Rand()/posts, posts)
		}
	}
	return tracks
}

func TestFlatTopicsRarelyShift(t *testing.T) {
	for _, trial := range []struct {
		weeks  int
		wobble float64
	}{{2, 0}, {4, 0}, {4, 0.15}, {8, 0.15}, {20, 0}, {20, 0.15}, {20, 0.25}} {
		wrong := rate(300, func(seed int) bool {
			return len(change.Shifts(topics(seed, trial.weeks, trial.wobble, nil))) > 0
		})
		t.Logf("%+v: %.3f", trial, wrong)
		if wrong > 0.07 {
			t.Fail()
		}
	}
}

func TestARisingTopicIsOneShift(t *testing.T) {
	for name, share := range map[string]func(int) float64{
		"at once":      func(week int) float64 { return 0.05 * from(10, 6)(week) },
		"in last week": func(week int) float64 { return 0.05 * from(19, 6)(week) },
		"gradually":    func(week int) float64 { return 0.05 + 0.25*float64(week)/19 },
	} {
		found := rate(100, func(seed int) bool {
			shifts := change.Shifts(topics(seed, 20, 0.1, share))
			if len(shifts) == 0 {
				return false
			}
			shift := shifts[0]
			return shift.Track == 0 && shift.Direction == summary.Up &&
				share(shift.After.From) > share(shift.Before.To-1)
		})
		t.Logf("%s: %.2f", name, found)
		if found < 0.95 {
			t.Fail()
		}
	}
}

func TestSizeOfUndoesWilson(t *testing.T) {
	for _, share := range []float64{0, 0.03, 0.5, 0.9, 1} {
		if got := change.SizeOf(estimate.Wilson(share, 250)); math.Abs(got-250) > 0.5 {
			t.Errorf("share %v: size %v", share, got)
		}
	}
}
