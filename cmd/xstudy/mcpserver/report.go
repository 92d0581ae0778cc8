package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"xstudy/analyze/summary"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

type runArgs struct {
	Run string `json:"run" jsonschema:"a run folder, or a study's name for its newest run"`
}

type classifyArgs struct {
	runArgs
	Study string `json:"study,omitempty" jsonschema:"tag with this study's keywords in place of the run's own"`
}

func (s *server) classify(ctx context.Context, p *pipeline.Pipeline, in classifyArgs) (view[*pipeline.Classified], error) {
	run, err := s.run(in.Run)
	var study *queries.Study
	if err == nil && in.Study != "" {
		study, err = s.study(in.Study)
	}
	if err != nil {
		return nil, err
	}
	out, err := p.Classify(ctx, run, study)
	if err != nil {
		return nil, err
	}
	out.Path = s.shown(out.Path)
	return whole(out), nil
}

// mostFindings is how many a result gives, as many as open a page. The report has the rest.
const mostFindings = 5

type reported struct {
	pipeline.Reported
	FindingsLeftOut int `json:"findings_left_out,omitzero"`
	SearchesLeftOut int `json:"searches_left_out,omitzero"`
	RatiosLeftOut   int `json:"ratios_left_out,omitzero"`
	NotesLeftOut    int `json:"notes_left_out,omitzero"`
}

func (s *server) analyze(ctx context.Context, p *pipeline.Pipeline, in runArgs) (view[reported], error) {
	run, err := s.run(in.Run)
	if err != nil {
		return nil, err
	}
	all, err := p.Analyze(ctx, run)
	if err != nil {
		return nil, err
	}
	return func(keep int) reported {
		out := reported{Reported: *all}
		out.Findings, out.FindingsLeftOut = first(all.Findings, min(keep, mostFindings))
		out.Searches, out.SearchesLeftOut = first(all.Searches, keep)
		out.Ratios, out.RatiosLeftOut = first(all.Ratios, keep)
		out.Notes, out.NotesLeftOut = first(all.Notes, keep)
		return out
	}, nil
}

type trendArgs struct {
	studyArgs
	Period int    `json:"period,omitzero" jsonschema:"days on each side of the verdict; 7 if absent"`
	By     string `json:"by,omitempty" jsonschema:"week or month: the period that the page draws"`
}

type trended struct {
	pipeline.Trended
	FindingsLeftOut int `json:"findings_left_out,omitzero"`
	ChangesLeftOut  int `json:"changes_left_out,omitzero"`
}

func (s *server) trend(ctx context.Context, p *pipeline.Pipeline, in trendArgs) (view[trended], error) {
	period := cmp.Or(in.Period, summary.Week)
	if period < 2 || period > queries.MaxDays {
		return nil, refuse("period is out of range", fmt.Sprintf("give a number of days from 2 to %d", queries.MaxDays))
	}
	by := calendar.Unit(in.By)
	if by != "" && by != calendar.Week && by != calendar.Month {
		return nil, refuse("by is no period", "give week or month")
	}
	study, _, err := s.studyArg(in.Study)
	if err != nil {
		return nil, err
	}
	all, err := p.Trend(ctx, study, period, by)
	if err != nil {
		return nil, err
	}
	return func(keep int) trended {
		names, leftOut := first(slices.Sorted(maps.Keys(all.Changes)), keep)
		out := trended{Trended: *all, ChangesLeftOut: leftOut}
		out.Findings, out.FindingsLeftOut = first(all.Findings, min(keep, mostFindings))
		out.Changes = map[string]summary.Change{}
		for _, name := range names {
			out.Changes[name] = all.Changes[name]
		}
		return out
	}, nil
}

// status has the latest runs and gaps, oldest first. USD is of all runs.
type status struct {
	Study       string               `json:"study"`
	Path        string               `json:"path,omitempty"`
	Runs        []pipeline.RunStatus `json:"runs"`
	RunsLeftOut int                  `json:"runs_left_out,omitzero"`
	Gaps        []gap                `json:"gaps"`
	GapsLeftOut int                  `json:"gaps_left_out,omitzero"`
	USD         float64              `json:"usd"`
	CeilingUSD  float64              `json:"ceiling_left_usd"`
}

// A gap is filled by collecting with its To as as_of.
type gap struct {
	Search string `json:"search"`
	calendar.Window
}

func (s *server) status(_ context.Context, p *pipeline.Pipeline, in studyArgs) (view[status], error) {
	study, _, err := s.studyArg(in.Study)
	if err != nil {
		return nil, err
	}
	all, err := p.Status(study)
	if err != nil {
		return nil, err
	}
	out := status{Study: all.Study, USD: all.USD, CeilingUSD: s.ceiling.leftUSD()}
	for i := range all.Runs {
		if run := &all.Runs[i]; run.Path != "" {
			out.Path, run.Path = s.shown(run.Path), ""
		}
	}
	gaps := make([]gap, len(all.Gaps))
	for i, g := range all.Gaps {
		gaps[i] = gap{g.Search, g.Window}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.To, b.To) })
	return func(keep int) status {
		out.Runs, out.RunsLeftOut = last(all.Runs, keep)
		out.Gaps, out.GapsLeftOut = last(gaps, keep)
		return out
	}, nil
}
