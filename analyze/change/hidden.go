package change

import (
	"slices"
)

// A Share is one period's share, or what stands in for it.
type Share struct {
	// Size is the effective sample size.
	Value, Size float64
	// Seen is how many posts were read in the period.
	Seen int
	// Hidden is set for a share that is not published because it, or the rest, comes from too few accounts.
	Hidden bool
	// Absent is set for a hidden share that is known to be of few accounts or of none, and not of nearly all.
	Absent bool
}

// FillHidden gives each hidden share the value that it would be expected to have, were all the periods alike, given
// that fewer than minAuthors accounts were behind it. Leaving such periods out would keep only the extremes of a rare
// topic, which look like changes. A share that it cannot fill keeps a Size of 0.
func FillHidden(shares []Share, minAuthors int) {
	var hits, size, seen float64
	var shown []int
	for i, share := range shares {
		if !share.Hidden {
			hits += share.Value * share.Size
			size += share.Size
			seen += float64(share.Seen)
			shown = append(shown, i)
		}
	}
	if len(shown) == 0 || len(shown) == len(shares) || seen == 0 || size == 0 {
		return
	}
	for i := range shares {
		if shares[i].Hidden {
			shares[i].Size = float64(shares[i].Seen) * size / seen
			shares[i].Value = hits / size
		}
	}
	const rounds = 4
	for range rounds {
		usual := meanShare(shares)
		for i := range shares {
			if !shares[i].Hidden {
				continue
			}
			next, _ := slices.BinarySearch(shown, i)
			if next == len(shown) || next > 0 && i-shown[next-1] < shown[next]-i {
				next--
			}
			shares[i].fill(usual, shares[shown[next]].Value, minAuthors)
		}
	}
}

func meanShare(shares []Share) float64 {
	var hits, size float64
	for _, share := range shares {
		hits += share.Value * share.Size
		size += share.Size
	}
	return hits / size
}

// fill must tell whether it is the posts or the rest that are few. It goes by the usual share and by the nearest one
// that is shown, and leaves the share out where they do not settle it.
func (s *Share) fill(usual, nearest float64, minAuthors int) {
	const nearlyAll = 0.8
	least := float64(minAuthors)
	restCannotBeFew := s.Size >= 10*least && nearest < nearlyAll
	switch {
	case s.Size < 2*least:
		// Any share of so few posts would be hidden.
		s.Size = 0
	case s.Absent:
		s.Value = meanBetween(s.Size*usual, 0, minAuthors) / s.Size
	case max(usual, nearest) < 0.5 || restCannotBeFew:
		s.Value = meanBetween(s.Size*usual, 1, minAuthors) / s.Size
	case min(usual, nearest) >= nearlyAll:
		s.Value = 1 - meanBetween(s.Size*(1-usual), 1, minAuthors)/s.Size
	default:
		s.Size = 0
	}
}

// meanBetween is the mean of a Poisson count, given that it is from one number up to, but not including, another.
func meanBetween(rate float64, from, to int) float64 {
	// part is the chance of a count, given that it is no larger.
	mean := float64(from)
	part := 1.0
	for count := from + 1; count < to; count++ {
		relative := part * max(0, rate) / float64(count)
		part = relative / (1 + relative)
		mean += part * (float64(count) - mean)
	}
	return mean
}
