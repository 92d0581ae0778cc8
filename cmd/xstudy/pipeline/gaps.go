package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Gap is days of a search that no run covers whole.
type Gap struct {
	Search string `json:"search"`
	calendar.Window
	// Commands fill it. There are none where the study file gives the search no window that could.
	Commands []string `json:"commands"`
}

// A coverage says, for each search, how well each of its days was read.
type coverage map[string]map[calendar.Day]store.How

// publishedSeries reads the days of a study's trend, by search. It is empty without a trend.
func publishedSeries(ws store.Workspace, study string) map[string][]summary.TrendDay {
	published, err := store.ReadJSON[struct {
		Series map[string][]summary.TrendDay `json:"series"`
	}](filepath.Join(ws.Reports(study), trend.File))
	if err == nil {
		return published.Series
	}
	if !errors.Is(err, fs.ErrNotExist) {
		ws.PassOver(err)
	}
	return nil
}

// daysRead joins what the trend and the reports have published with what the runs' windows hold now.
// study may be nil.
func daysRead(
	ws store.Workspace, name string, study *queries.Study, reports map[string]*summary.Summary,
	series map[string][]summary.TrendDay,
) (coverage, error) {
	read := coverage{}
	for search, days := range series {
		for _, day := range days {
			read.add(search, day.Date, day.How)
		}
	}
	for _, report := range reports {
		for search, figures := range report.Searches {
			// Under an earlier query, a day is not part of the series.
			if figures.Latest != nil && (study == nil || asksTheSame(study, search, figures)) {
				for _, day := range figures.Latest.Days {
					read.add(search, day.Date, day.How)
				}
			}
		}
	}
	if study == nil {
		return read, nil
	}
	held, err := archive.Open(ws, name)
	if err != nil {
		return nil, err
	}
	for _, search := range study.Searches {
		for date, readings := range held.Readings(search.Query, search.SettleHours, held.Span(search.Query)) {
			read.add(search.Name, date, archive.Best(readings).How)
		}
	}
	return read, nil
}

func asksTheSame(study *queries.Study, name string, figures *summary.Search) bool {
	return slices.ContainsFunc(study.Searches, func(search queries.Search) bool {
		return search.Name == name && study.Mask(search.Query) == figures.Query
	})
}

func (c coverage) add(search string, date calendar.Day, how store.How) {
	if c[search] == nil {
		c[search] = map[calendar.Day]store.How{}
	}
	if known := c[search][date]; !known.Whole() && (known == "" || how != store.Missing) {
		c[search][date] = how
	}
}

// gaps lists the stretches that are not whole. A series may start or end in the middle of a day.
func (c coverage) gaps(study *queries.Study, studyArg string, now time.Time) []Gap {
	windows := map[string]calendar.Window{}
	if study != nil {
		samples, _ := study.Samples(now, 0) // A study that cannot be run yet fills no gap.
		for _, sample := range samples {
			windows[sample.Name] = sample.Window
		}
	}
	found := []Gap{}
	for _, search := range slices.Sorted(maps.Keys(c)) {
		current := windows[queries.Search{Name: search}.SampleName(queries.Latest)]
		for _, gap := range stretchesNotWhole(c[search]) {
			found = append(found, Gap{search, gap, fill(gap, current, "xstudy run "+shellWord(studyArg)+" --fresh")})
		}
	}
	return found
}

func stretchesNotWhole(days map[calendar.Day]store.How) []calendar.Window {
	dates := slices.Sorted(maps.Keys(days))
	first := dates[0]
	last := dates[len(dates)-1]
	var found []calendar.Window
	for date := first; date <= last; date++ {
		if days[date].Whole() || days[date] == store.PartlyRead && (date == first || date == last) {
			continue
		}
		if len(found) == 0 || found[len(found)-1].To != date {
			found = append(found, calendar.Window{From: date})
		}
		found[len(found)-1].To = date + 1
	}
	return found
}

// fill starts each window at the gap and lets it run on over later days, which are held and so cost nothing.
func fill(gap, current calendar.Window, command string) []string {
	commands := []string{}
	for from := gap.From; from < gap.To && current.Days() > 0; from += calendar.Day(current.Days()) {
		if from >= current.From {
			return append(commands, command)
		}
		commands = append(commands, fmt.Sprintf("%s --as-of %s", command, from+calendar.Day(current.Days())))
	}
	return commands
}

// shellWord quotes a path for a command that the user may paste.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var plainWord = regexp.MustCompile(`^[\w./:\\-]+$`)
