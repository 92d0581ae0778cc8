package sample_test

import (
	"math"
	"testing"

	"xstudy/collect/sample"
	"xstudy/collect/store"
	"xstudy/queries"
)

// ask adds a page as format 1 logged it. The bounds are in hours.
func (s *service) ask(pages []sample.ProbePage, probe int, since, until int64, cursor string) []sample.ProbePage {
	params := store.Params{Query: queries.Bounded("topic1", date.Unix()+since*hour, date.Unix()+until*hour), Cursor: cursor}
	attempt := &store.Attempt{Place: store.Place{Day: date, Probe: probe}, Params: params}
	return append(pages, sample.ProbePage{Attempt: attempt, Page: s.answer(store.Request{Params: params})})
}

// everyFiveMinutes has 288 posts.
func everyFiveMinutes() *service {
	s := serve(1)
	for at := date.Unix(); at < (date + 1).Unix(); at += 300 {
		s.times = append(s.times, at)
	}
	return s
}

func TestFinishedProbesAreNotBoughtAgain(t *testing.T) {
	service := everyFiveMinutes()
	pages := service.ask(nil, 0, 15, 20, "")
	pages = service.ask(pages, 1, 3, 8, "")
	_, day := sample.FromProbes(search(1, 2), date, pages)
	if day == nil {
		t.Fatal("two full probes half a day apart are no sample")
	}
	// Each probe finds 20 posts in 100 minutes, which is 19 more after the one that ends it.
	want := 19.0 / 6000 * 86400
	total, variance := service.weigh(*day)
	if math.Abs(day.Posts-want) > 0.1 || math.Abs(total-want) > 0.1 || variance == 0 {
		t.Errorf("the day has %v posts and weighs %v with variance %v, want %v", day.Posts, total, variance, want)
	}
}

func TestProbeThatWasCutShortCountsTowardTheAllowance(t *testing.T) {
	service := everyFiveMinutes()
	day, _ := sample.FromProbes(search(1, 2), date, service.ask(nil, 0, 15, 20, ""))
	outcome := service.finish(day)
	if outcome.How != store.Sampled || math.Abs(outcome.Posts-288) > 40 || service.billed > 55 {
		t.Errorf("%s at %v of 288 posts for %d", outcome.How, outcome.Posts, service.billed)
	}
}

func TestUnfinishedProbesLeaveOnlyTheRestToBuy(t *testing.T) {
	service := everyFiveMinutes()
	pages := service.ask(nil, 0, 15, 20, "")
	pages = service.ask(pages, 0, 15, 20, pages[0].Page.Cursor)
	pages = service.ask(pages, 1, 10, 11, "")
	pages = service.ask(pages, 1, 10, 11, pages[2].Page.Cursor)
	day, sampled := sample.FromProbes(search(1, 20), date, pages)
	if sampled != nil {
		t.Fatalf("got the sample %+v", sampled)
	}
	outcome := service.finish(day)
	if outcome.How != store.Counted || outcome.Posts != 288 || service.billed > 288+20 {
		t.Errorf("%s at %v posts for %d", outcome.How, outcome.Posts, service.billed)
	}
}
