package trend

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"xstudy/analyze/estimate"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// published is what a study's reports hold. It is all that is known of the days whose pages are gone.
type published struct {
	// document is the trend as last written, and is empty if there is none.
	document
	// summaries are those that were read, oldest first.
	summaries []*summary.Summary
	// filtered has the queries from which a summary of format 1 dropped posts. It does not say by what filter.
	filtered map[string]bool
	// damaged names the trend's files that could not be read whole.
	damaged []string
}

func loadPublished(ws store.Workspace, name string, recheck bool) (*published, error) {
	p := &published{filtered: map[string]bool{}}
	dir := ws.Reports(name)
	err := p.passOverDamage(ws, File, p.readDocument(filepath.Join(dir, File)))
	if err != nil {
		return nil, err
	}
	p.Periods, err = readPeriods(filepath.Join(dir, PeriodsFile))
	err = p.passOverDamage(ws, PeriodsFile, err)
	if err != nil {
		return nil, err
	}

	for _, id := range ws.ReportIDs(name) {
		if !recheck && p.hasTakenIn(id) {
			continue
		}
		s, err := summary.Load(filepath.Join(dir, id))
		switch {
		case errors.Is(err, store.ErrDamaged):
			ws.PassOver(err)
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case s.Run == id: // A copy of a report under another name is no further run.
			p.addSummary(s)
		}
	}
	return p, nil
}

func (p *published) addSummary(s *summary.Summary) {
	p.summaries = append(p.summaries, s)
	if s.Format == 1 && s.Method.Excluded > 0 {
		for _, search := range s.Searches {
			p.filtered[search.Fingerprint] = true
		}
	}
}

func (p *published) readDocument(path string) error {
	old, err := store.ReadJSON[document](path)
	if err != nil {
		return err
	}
	if !old.sound() {
		return fmt.Errorf("%s is %w: it has a name, a day or a period that no run gives", path, store.ErrDamaged)
	}
	p.document = *old
	return nil
}

func (d *document) sound() bool {
	for name, days := range d.Series {
		for i, day := range days {
			if !plainName(name) || !day.Sound() || day.Date != days[0].Date+calendar.Day(i) {
				return false
			}
		}
	}
	// Searches name charts, and runs are linked to.
	return !slices.ContainsFunc(d.Searches, func(name string) bool { return !plainName(name) }) &&
		!slices.ContainsFunc(d.Runs, func(run summary.Run) bool { return !plainName(run.ID) }) &&
		(d.By == "" || d.By == calendar.Week || d.By == calendar.Month)
}

func plainName(name string) bool { return name != "" && !strings.ContainsAny(name, `/\`) }

// passOverDamage returns any error but that a file is absent or damaged.
func (p *published) passOverDamage(ws store.Workspace, file string, err error) error {
	if errors.Is(err, store.ErrDamaged) {
		ws.PassOver(hint.With(err, "if it held days whose pages are gone, restore it from git or a backup"))
		p.damaged = append(p.damaged, file)
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// saveDamaged keeps a private copy of each damaged file, which may be the last record of some days.
func (p *published) saveDamaged(ws store.Workspace, name string) error {
	for _, file := range p.damaged {
		data, err := os.ReadFile(filepath.Join(ws.Reports(name), file))
		if err != nil {
			return err
		}
		err = ws.WriteFile(filepath.Join(ws.Data(name), ".damaged-"+file), data, store.PrivateFile)
		if err != nil {
			return err
		}
	}
	return nil
}

// hasTakenIn reports whether the trend holds all that a run's summary has for it. A partial run may since have gone on.
func (p *published) hasTakenIn(id string) bool {
	at, listed := slices.BinarySearchFunc(p.Runs, id, func(run summary.Run, id string) int {
		return cmp.Compare(run.ID, id)
	})
	return listed && p.Runs[at].HasMemo && p.Runs[at].Status == store.Complete
}

// unread lists the summaries that may hold something that the trend lacks.
func (p *published) unread() []*summary.Summary {
	return slices.DeleteFunc(slices.Clone(p.summaries), func(s *summary.Summary) bool {
		return slices.Contains(p.Runs, runOf(s))
	})
}

// period is the days on each side of the last verdicts.
func (p *published) period() int {
	for _, name := range p.Searches {
		days := p.Changes[name].Days
		if days > 1 && days <= math.MaxInt32 {
			return days
		}
	}
	return summary.Week
}

// rulesOf fingerprints the query and filters behind a summary's figures.
func (p *published) rulesOf(search *summary.Search) string {
	if search.Rules == "" && p.filtered[search.Fingerprint] {
		return rules.Combine(search.Fingerprint, "unknown filters")
	}
	return cmp.Or(search.Rules, search.Fingerprint)
}

// days gives the best published figure for each day, by the name that its search has now.
func (p *published) days(current *outline) map[string]map[calendar.Day]summary.TrendDay {
	best := map[string]map[calendar.Day]summary.TrendDay{}
	offer := func(search string, day summary.TrendDay) {
		if day.Posts == nil && !day.Outage {
			return
		}
		name := current.nameNow(search, day.Rules)
		if best[name] == nil {
			best[name] = map[calendar.Day]summary.TrendDay{}
		}
		day = upgraded(day)
		held, has := best[name][day.Date]
		if !has || replaces(day, held, current.rules[name]) {
			best[name][day.Date] = day
		}
	}
	for _, name := range p.Searches {
		for _, day := range p.Series[name] {
			// A day of format 1 has no rules here, so its summary's copy replaces it below.
			offer(name, day)
		}
	}
	for _, s := range p.unread() {
		for _, name := range s.Method.Searches {
			search := s.Searches[name]
			if search.Latest == nil {
				continue
			}
			for _, day := range search.Latest.Days {
				offer(name, summary.TrendDay{
					Day: day, Run: s.Run, Imported: s.Cost.Estimated, Rules: p.rulesOf(search),
				})
			}
		}
	}
	return best
}

// upgraded gives a day of format 1 its interval, and does not call it counted if it was imported.
func upgraded(day summary.TrendDay) summary.TrendDay {
	day.Spike = false
	if day.Imported && day.How == store.Counted {
		day.How = store.FromFiles
	}
	if day.Posts != nil && day.Low == nil {
		total := day.Total()
		bounds := total.Per(1)
		day.Low = bounds.Low
		day.High = bounds.High
		day.StandardError = estimate.Round(math.Sqrt(total.Variance))
	}
	return day
}

// replaces reports whether a day that was published later is better than the one held. Under the same rules they are
// judged as the history judges readings. Otherwise a whole day wins, then the rules now in force, then the later.
func replaces(day, held summary.TrendDay, currentRules string) bool {
	switch {
	case day.Rules == held.Rules:
		offered := readingOf(day)
		return archive.Best([]archive.Reading{readingOf(held), offered}).Run == offered.Run
	case day.Whole() != held.Whole():
		return day.Whole()
	}
	return held.Rules == "" || held.Rules != currentRules
}

func readingOf(day summary.TrendDay) archive.Reading {
	run := &store.Run{Manifest: store.Manifest{ID: day.Run}}
	if day.Imported {
		run.Source = store.FromImport
	}
	read := store.Day{Date: day.Date, How: day.How, Posts: day.Total().Value, Rebought: day.Rebought}
	// A summary does not say what the allowance was, but a larger one sees more posts.
	read.Pages = day.Seen
	if day.Outage {
		read.Stop = store.EmptyDay
	}
	if day.ReadAfterDays != nil {
		read.Read = (day.Date + 1).Time().Add(time.Duration(*day.ReadAfterDays * float64(24*time.Hour)))
	}
	return archive.Reading{Day: read, Run: run}
}

// periods gives the published periods, by the names that their searches and tags have now.
func (p *published) periods(current *outline) map[string]map[periodKey]summary.Period {
	renamed := p.renamedTags(current)
	all := map[string]map[periodKey]summary.Period{}
	for _, search := range slices.Sorted(maps.Keys(p.Periods)) {
		for _, period := range p.Periods[search] {
			for i, figure := range period.Figures {
				if aboutTag(figure.Measure) {
					period.Figures[i].Name = cmp.Or(renamed[figure.Name], figure.Name)
				}
			}
			name := current.nameNow(search, period.Figures[0].Rules)
			if all[name] == nil {
				all[name] = map[periodKey]summary.Period{}
			}
			if period.Read >= all[name][keyOf(period)].Read {
				all[name][keyOf(period)] = period
			}
		}
	}
	return all
}

// renamedTags maps each published tag that the study no longer has to a new one with the same keywords.
func (p *published) renamedTags(current *outline) map[string]string {
	has := func(tags []summary.Tag, name string) bool {
		return slices.ContainsFunc(tags, func(tag summary.Tag) bool { return tag.Name == name })
	}
	renamed := map[string]string{}
	for _, old := range p.Tags {
		for _, tag := range current.tags {
			if tag.Fingerprint == old.Fingerprint && !has(current.tags, old.Name) && !has(p.Tags, tag.Name) {
				renamed[old.Name] = tag.Name
			}
		}
	}
	return renamed
}
