package analyze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"xstudy/analyze/disclose"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// An analysis is one run's inputs, indexed.
type analysis struct {
	run      *store.Run
	study    *queries.Study
	table    *table.Table
	attempts store.Attempts
	matcher  *keyword.Matcher
	mask     *disclose.Mask
	// key keeps a fingerprint from confirming a guess at an account.
	key string
	// samples are in the run's order, and searches in the study's.
	samples  []*sample
	searches []*search
}

// Summarize computes every figure of a run, and writes nothing. It refuses a table that is out of date.
func Summarize(run *store.Run, study *queries.Study, posts *table.Table) (*summary.Summary, error) {
	a, err := newAnalysis(run, study, posts)
	if err != nil {
		return nil, err
	}
	var periods sync.WaitGroup
	periods.Go(a.estimatePeriods)
	defer periods.Wait()

	s := &summary.Summary{
		Format:        store.Format,
		Version:       store.Version,
		Study:         run.Study,
		Run:           run.ID,
		Status:        run.State.Status(),
		Source:        run.Source,
		Started:       run.Started.UTC().Truncate(time.Second),
		Question:      a.mask.Text(study.Question),
		Cost:          a.bill(),
		Method:        a.method(),
		Inputs:        a.inputs(),
		Searches:      map[string]*summary.Search{},
		Organizations: map[string]*summary.Organization{},
	}
	for _, search := range a.searches {
		// The run keeps the names that its searches had when it began.
		if err := a.mask.CheckName(search.name, "one of the run's searches"); err != nil {
			return nil, err
		}
		s.Searches[search.name] = a.describeSearch(search)
	}
	for _, sample := range a.samples {
		if a.isListed(sample) {
			s.Organizations[sample.Query] = &summary.Organization{Sample: sample.describe(), SpanDays: sample.weighed.SpanDays()}
		}
	}
	s.Ratios = a.ratios()
	a.shareVolume(s)
	s.Notes = a.notes(s)
	periods.Wait()
	s.Findings, err = a.findings(s)
	if err != nil {
		return nil, err
	}
	s.Tokens, s.Inputs.Tokens, err = a.tokens()
	return s, err
}

func newAnalysis(run *store.Run, study *queries.Study, posts *table.Table) (*analysis, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	if err := classify.CheckCurrent(posts, run, study, attempts); err != nil {
		return nil, err
	}
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return nil, err
	}
	ws, _ := store.Holding(run)
	mask, err := disclose.Load(ws, study, posts.Origin.Names)
	if err != nil {
		return nil, err
	}
	a := &analysis{
		run:      run,
		study:    study,
		table:    posts,
		attempts: attempts,
		matcher:  matcher,
		mask:     mask,
		key:      run.Key,
	}
	return a, a.findSamples()
}

func (a *analysis) findSamples() error {
	for i := range a.run.Samples {
		sample := a.newSample(&a.run.Samples[i])
		a.samples = append(a.samples, sample)
		if sample.Kind == queries.Timeline {
			continue
		}
		name, named := strings.CutSuffix(sample.Name, "."+string(sample.Kind))
		if !named || sample.Kind != queries.Latest && sample.Kind != queries.Top {
			problem := fmt.Errorf("%s is damaged: the name of sample %d does not go with its kind", a.run.Path(store.ManifestFile), i+1)
			return hint.With(problem, "restore it from a backup")
		}
		found := a.search(name)
		if found == nil {
			found = &search{name: name}
			a.searches = append(a.searches, found)
		}
		if sample.Kind == queries.Latest {
			found.latest = sample
		} else {
			found.top = sample
		}
	}
	place := func(s *search) int {
		return slices.IndexFunc(a.study.Searches, func(listed queries.Search) bool { return listed.Name == s.name })
	}
	slices.SortStableFunc(a.searches, func(x, y *search) int { return cmp.Compare(place(x), place(y)) })
	return nil
}

// search is nil where the run has no sample of that search.
func (a *analysis) search(name string) *search {
	for _, s := range a.searches {
		if s.name == name {
			return s
		}
	}
	return nil
}

// isListed reports whether a sample is the timeline of an account that the study still lets reports name.
func (a *analysis) isListed(s *sample) bool {
	listed := func(o queries.Organization) bool { return strings.EqualFold(o.Handle, s.Query) }
	return s.Kind == queries.Timeline && slices.ContainsFunc(a.study.Organizations, listed)
}

// shownName is a sample's name in reports. The timeline of an account that is no longer listed stays on the bill, unnamed.
func (a *analysis) shownName(s *sample) string {
	if s.Kind != queries.Timeline || a.isListed(s) {
		return s.Name
	}
	return fmt.Sprint("unlisted account ", slices.Index(a.samples, s)+1)
}
