// Package order finds the strays in a list that should be newest first.
//
// The service now and then slips an old post into a page. One such post would stretch a sample's span by years.
package order

import "sort"

// tolerance is how far, in seconds, a post may be out of order without being a stray.
const tolerance = 60 * 60

// NewestFirst reports which Unix times belong to the longest newest-first subsequence, give or take an hour.
func NewestFirst(times []int64) []bool {
	kept := longest(times)
	// nextKept[i] is the nearest kept time after i.
	nextKept := make([]int64, len(times))
	next := int64(0)
	for i := len(times) - 1; i >= 0; i-- {
		nextKept[i] = next
		if kept[i] {
			next = times[i]
		}
	}
	previous := int64(0)
	for i, at := range times {
		if kept[i] {
			previous = at
			continue
		}
		kept[i] = (previous == 0 || at <= previous+tolerance) && at >= nextKept[i]-tolerance
	}
	return kept
}

// longest marks one longest non-increasing subsequence. Of several, it takes the one that ends newest.
func longest(times []int64) []bool {
	var ends []int // ends[n] is the newest last element of any subsequence of length n+1
	before := make([]int, len(times))
	for i, at := range times {
		n := sort.Search(len(ends), func(n int) bool { return times[ends[n]] < at })
		before[i] = -1
		if n > 0 {
			before[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	kept := make([]bool, len(times))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = before[i] {
			kept[i] = true
		}
	}
	return kept
}
