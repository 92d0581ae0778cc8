package classify

import (
	"slices"

	"xstudy/classify/cover"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
)

// windowDays lists a window's days as the run's manifest has them.
func windowDays(run *store.Run, outcome *store.Outcome) []table.Day {
	days := make([]table.Day, len(outcome.Days))
	for i, day := range outcome.Days {
		days[i] = table.Day{Day: day, Run: run.ID}
	}
	return days
}

// hasSpan reports whether a sample's posts must show which time it covers: it has no window, and is not Top.
func hasSpan(sample queries.Sample) bool { return !sample.ByDay() && sample.Kind != queries.Top }

func setCover(sample *table.Sample, c cover.Cover, run *store.Run) {
	sample.Span = c.Span
	sample.Overlap = c.Overlap
	sample.Days = c.Days
	for i := range sample.Days {
		sample.Days[i].Run = run.ID
	}
}

// WeighOnce is the Locate of a source whose posts each stand for themselves.
func WeighOnce(int64) (cell int, weight float64) { return 0, 1 }

// weighWithin is the Locate of a source whose posts stand for themselves within a cover, and are strays outside it.
func weighWithin(c cover.Cover) func(at int64) (cell int, weight float64) {
	return func(at int64) (int, float64) {
		if c.Holds(at) {
			return 0, 1
		}
		return 0, 0
	}
}

// assemblyOf sets out a run's samples, and how the posts of each part are weighed in them.
func assemblyOf(run *store.Run, study *queries.Study, parts []*Part, scans []*Scan) Assembly {
	a := Assembly{Study: study, Requests: requestsOf(run)}
	for i := range run.Samples {
		sample := table.Sample{Name: run.Samples[i].Name}
		if run.Samples[i].ByDay() {
			sample.Days = windowDays(run, &run.Samples[i])
		}
		a.Samples = append(a.Samples, sample)
	}
	for i, part := range parts {
		source := Source{Part: part, Sightings: scans[i].Sightings, Locate: WeighOnce}
		source.Sample = slices.Index(a.Requests, part.Sample)
		sample := &a.Samples[source.Sample]
		switch {
		case hasSpan(part.Sample):
			c := CoverOf(part.Sample, part.Fetched(), scans[i].Outline())
			setCover(sample, c, run)
			source.Locate = weighWithin(c)
		case part.Sample.ByDay() && sample.Day(part.Day) != nil:
			source.Locate = sample.Day(part.Day).Locate
		case part.Sample.ByDay():
			source.Locate = weighWithin(cover.Cover{})
		}
		a.Sources = append(a.Sources, source)
	}
	return a
}

func requestsOf(run *store.Run) []queries.Sample {
	requests := make([]queries.Sample, len(run.Samples))
	for i := range run.Samples {
		requests[i] = run.Samples[i].Sample
	}
	return requests
}
