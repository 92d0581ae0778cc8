package cover

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"xstudy/classify/table"
)

// A pull is the time that one file runs through without a break, from a post to a post.
type pull struct {
	file           uint64
	oldest, newest int64
}

func fileOf(p Post) uint64 { return p.List >> 32 }

// lists yields the posts of each list.
func lists(posts []Post) iter.Seq[[]Post] {
	return func(yield func([]Post) bool) {
		for len(posts) > 0 {
			size := 1
			for size < len(posts) && posts[size].List == posts[0].List {
				size++
			}
			if !yield(posts[:size]) {
				return
			}
			posts = posts[size:]
		}
	}
}

func (s *stream) addList(list []Post) {
	times := timesOf(list)
	if s.Fetched == 0 && datesOnly(times) {
		for _, at := range times {
			s.dated[at] = true
		}
	}
	parts := [][]int64{times}
	if s.Fetched == 0 {
		parts = splitAtTurns(times)
	}
	for _, part := range parts {
		slices.Sort(part)
		kept := s.withoutStrays(part)
		s.pulls = append(s.pulls, pull{fileOf(list[0]), kept[0], kept.newest()})
	}
}

// datesOnly reports whether a list's times are all midnights: in UTC, or in a zone whose clocks may change by an hour.
func datesOnly(times []int64) bool {
	if !slices.ContainsFunc(times, func(at int64) bool { return at%day != 0 }) {
		return true
	}
	if slices.ContainsFunc(times, func(at int64) bool { return at%(hour/4) != 0 }) {
		return false
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(times)))
	for i := 1; i < len(distinct); i++ {
		if distinct[i]-distinct[i-1] < day-hour {
			return false
		}
	}
	return len(distinct) < len(times)
}

// splitAtTurns cuts a list that runs in order of time wherever it turns back, as it does where a pull was appended.
// A list in any other order stays whole.
func splitAtTurns(times []int64) [][]int64 {
	forward, backward := 0, 0
	for i := 1; i < len(times); i++ {
		switch {
		case times[i] > times[i-1]:
			forward++
		case times[i] < times[i-1]:
			backward++
		}
	}
	if 10*min(forward, backward) > forward+backward {
		return [][]int64{times}
	}
	direction := int64(cmp.Compare(forward, backward))
	var parts [][]int64
	start := 0
	for i := 1; i < len(times); i++ {
		if (times[i-1]-times[i])*direction > hour {
			parts = append(parts, times[start:i])
			start = i
		}
	}
	return append(parts, times[start:])
}

// joined merges the pulls that overlap, and returns them oldest first.
func joined(pulls []pull) []pull {
	var merged []pull
	byStart := func(a, b pull) int { return cmp.Compare(a.oldest, b.oldest) }
	for _, p := range slices.SortedFunc(slices.Values(pulls), byStart) {
		last := len(merged) - 1
		if last >= 0 && p.oldest <= merged[last].newest {
			merged[last].newest = max(merged[last].newest, p.newest)
			continue
		}
		merged = append(merged, p)
	}
	return merged
}

// overlap counts, for each post, the files that cover its time and those that hold it. A file's first and last
// seconds are left out, since it may hold only some of their posts.
func (s *stream) overlap() table.Overlap {
	byFile := map[uint64][]pull{}
	for _, p := range s.pulls {
		if p.oldest < p.newest {
			byFile[p.file] = append(byFile[p.file], p)
		}
	}
	if len(byFile) < 2 {
		return table.Overlap{}
	}
	var starts, ends []int64
	for file, pulls := range byFile {
		byFile[file] = joined(pulls)
		for _, p := range byFile[file] {
			starts = append(starts, p.oldest+1)
			ends = append(ends, p.newest)
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	passed := func(moments []int64, at int64) int {
		n, _ := slices.BinarySearch(moments, at+1)
		return n
	}
	type holding struct{ post, file uint64 }
	held := map[holding]bool{}
	covering := map[uint64]int{}
	for _, post := range s.Posts {
		files := passed(starts, post.Time) - passed(ends, post.Time)
		if files < 2 {
			continue
		}
		covering[post.ID] = files
		if spans(byFile[fileOf(post)], post.Time-1, post.Time+1) {
			held[holding{post.ID, fileOf(post)}] = true
		}
	}
	chances := 0
	for _, files := range covering {
		chances += files
	}
	if chances == 0 {
		return table.Overlap{}
	}
	return table.Overlap{Posts: len(covering), Missed: max(0, 1-float64(len(held))/float64(chances))}
}

// spans reports whether one of some joined pulls runs through all the time between two seconds.
func spans(pulls []pull, from, to int64) bool {
	i := sort.Search(len(pulls), func(i int) bool { return pulls[i].newest >= to })
	return i < len(pulls) && pulls[i].oldest <= from
}
