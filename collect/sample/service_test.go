package sample_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"xstudy/collect/post"
	"xstudy/collect/sample"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

const date = calendar.Day(20600)

// A service answers searches from a list of times.
type service struct {
	// times are oldest first. A post's id is its place, from 1.
	times []int64
	// The chances that a page is cut short, that a full one says it is the last, and that one is wrongly empty.
	short, falseLast, falseEmpty float64
	// wideLoss drops every third post of a search that spans more than 250.
	wideLoss bool
	random   *rand.Rand

	billed, requests int
	returned         map[uint64]int64
}

// A burst is some posts at random times within a stretch of the day.
type burst struct {
	posts         int
	from, seconds int64
}

func steady(posts int) burst { return burst{posts, 0, calendar.DaySeconds} }

// serve makes the same day for the same bursts. The seed is for the faults.
func serve(seed uint64, bursts ...burst) *service {
	s := &service{random: rand.New(rand.NewPCG(seed, 1)), returned: map[uint64]int64{}}
	random := rand.New(rand.NewPCG(5, 6))
	for _, b := range bursts {
		for range b.posts {
			s.times = append(s.times, date.Unix()+b.from+random.Int64N(b.seconds))
		}
	}
	slices.Sort(s.times)
	return s
}

func (s *service) index(query, bound string, otherwise int) int {
	_, rest, found := strings.Cut(query, bound)
	if !found {
		return otherwise
	}
	at, _ := strconv.ParseInt(strings.Fields(rest)[0], 10, 64)
	i, _ := slices.BinarySearch(s.times, at)
	return i
}

func (s *service) answer(r store.Request) post.Page {
	oldest := s.index(r.Params.Query, "since_time:", 0)
	end := s.index(r.Params.Query, "until_time:", len(s.times))
	lossy := s.wideLoss && end-oldest > 250
	if r.Params.Cursor != "" {
		end, _ = strconv.Atoi(r.Params.Cursor)
	}
	size := queries.PageSize
	if s.random.Float64() < s.short {
		size = 1 + s.random.IntN(size-1)
	}
	if s.random.Float64() < s.falseEmpty {
		size = 0
	}
	var page post.Page
	for ; end > oldest && len(page.Posts) < size; end-- {
		if !lossy || end%3 != 0 {
			page.Posts = append(page.Posts, post.Post{ID: uint64(end), Time: s.times[end-1]})
			s.returned[uint64(end)] = s.times[end-1]
		}
	}
	page.Listed = len(page.Posts)
	saysLast := page.Listed == queries.PageSize && s.random.Float64() < s.falseLast
	if page.Listed > 0 && !saysLast {
		page.HasNext = true
		page.Cursor = strconv.Itoa(end)
	}
	s.requests++
	s.billed += max(1, page.Listed)
	return page
}

// search is a window's sample. Its query seeds the choice of cells.
func search(seed uint64, pages int) queries.Sample {
	return queries.Sample{Name: "topic.latest", Kind: queries.Latest, Query: fmt.Sprint("topic", seed), Pages: pages}
}

func (s *service) finish(day *sample.Day) store.Day {
	for round := day.Next(); len(round) > 0; round = day.Next() {
		for i, request := range round {
			day.Take(i, s.answer(request), time.Time{})
		}
	}
	return day.Outcome("")
}

// weigh does what classify does with a stored day: it sums the weights of the posts returned, and asks for the variance.
func (s *service) weigh(day store.Day) (total, variance float64) {
	sums := make([]float64, max(1, len(day.Cells), len(day.Probes)))
	for _, at := range s.returned {
		cell, weight := day.Locate(at)
		if weight > 0 {
			total += weight
			sums[cell]++
		}
	}
	return total, day.Variance(sums)
}
