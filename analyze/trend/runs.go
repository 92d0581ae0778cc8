package trend

import (
	"cmp"
	"slices"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// addRuns lists every run that the trend, the summaries or the data know of, with the spend to date.
func (b *builder) addRuns(searches []*search) {
	t := b.trend
	t.Simulated = b.published.Simulated
	runs := map[string]summary.Run{}
	for _, run := range b.published.Runs {
		runs[run.ID] = run
	}
	for _, s := range b.published.summaries {
		runs[s.Run] = runOf(s)
		t.Simulated = t.Simulated || s.Source == store.FromSimulator
	}
	reports := b.ws.ReportIDs(b.name)
	var spending []store.Spend
	for _, entry := range b.runs {
		t.Simulated = t.Simulated || entry.Source == store.FromSimulator
		if runs[entry.ID].HasMemo && runs[entry.ID].Status == entry.State.Status() {
			continue
		}
		if spending == nil {
			spending = b.spending()
		}
		runs[entry.ID] = b.unreported(entry, spending, searches)
	}
	for _, run := range runs {
		_, hasReport := slices.BinarySearch(reports, run.ID)
		run.HasMemo = run.HasMemo && hasReport
		t.Runs = append(t.Runs, run)
	}
	slices.SortFunc(t.Runs, func(a, b summary.Run) int { return cmp.Compare(a.ID, b.ID) })
	for _, run := range t.Runs {
		t.Spend = t.Spend.Plus(run.Spend)
	}
}

func (b *builder) spending() []store.Spend {
	spending, err := b.ws.Spending(b.name)
	if err != nil {
		b.ws.PassOver(err)
	}
	return spending
}

func runOf(s *summary.Summary) summary.Run {
	run := summary.Run{ID: s.Run, Status: s.Status, Imported: s.Cost.Estimated, HasMemo: true}
	for _, search := range s.Searches {
		if search.Latest != nil {
			run.Window = cover(run.Window, search.Latest.Window)
		}
	}
	if !run.Imported {
		run.Spend = summary.Spend{Credits: s.Cost.Credits, USD: s.Cost.USD, HeldUSD: s.Cost.HeldUSD}
	}
	return run
}

// unreported describes a run that has no memo yet.
func (b *builder) unreported(entry *store.Entry, spending []store.Spend, searches []*search) summary.Run {
	run := summary.Run{ID: entry.ID, Status: entry.State.Status(), Imported: entry.Source == store.FromImport}
	for _, s := range searches {
		for _, day := range s.days {
			if day.Run == run.ID {
				run.Window = cover(run.Window, calendar.Window{From: day.Date, To: day.Date + 1})
			}
		}
	}
	for _, spend := range spending {
		switch {
		case spend.Run != run.ID || b.study == nil:
		case spend.State == store.Reserved:
			run.Spend = run.Plus(summary.Spend{HeldUSD: b.study.Prices.USD(spend.Credits)})
		default:
			run.Spend = run.Plus(summary.Spend{Credits: spend.Credits, USD: b.study.Prices.USD(spend.Credits)})
		}
	}
	return run
}

// cover is the shortest window that holds two others, either of which may be empty.
func cover(a, b calendar.Window) calendar.Window {
	switch {
	case b.Days() <= 0:
		return a
	case a.Days() <= 0:
		return b
	}
	return calendar.Window{From: min(a.From, b.From), To: max(a.To, b.To)}
}
