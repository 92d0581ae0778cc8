package memo

import (
	"fmt"
	"slices"
	"strings"

	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// Folder is the run's folder as a command takes it.
func (v *view) Folder() string { return "data/" + v.Study + "/" + v.Run }

// AnySampled reports whether any day's volume is an estimate.
func (v *view) AnySampled() bool {
	return slices.ContainsFunc(v.Method.Samples, func(r summary.Reading) bool { return r.Days.Sampled > 0 })
}

// NewestFirst reports whether any search covers only the time that its pages reached back.
func (v *view) NewestFirst() bool {
	return slices.ContainsFunc(v.Method.Samples, func(r summary.Reading) bool {
		return r.Kind == queries.Latest && r.Days.All == 0 && r.Pages > 0
	})
}

// CostTable gives what each sample took and bought.
func (v *view) CostTable() string {
	table := report.NewTable(report.Words("Sample"), report.Numbers("Requests"), report.Numbers("Posts"),
		report.Numbers("Unique"), report.Numbers("Credits"))
	add := func(name report.Entry, c summary.Cost) {
		table.Add(name, nonzero(c.Requests), nonzero(c.PostsReturned), nonzero(c.UniquePosts), nonzero(c.Credits))
	}
	for _, sample := range v.Method.Samples {
		add(report.Text(sample.Name), v.Cost.Samples[sample.Name])
	}
	if len(v.Method.Samples) > 1 {
		add(report.Text("All samples"), v.Cost.Cost)
	}
	return table.String()
}

// nonzero is a count that does not keep its row or column in a table if it is 0.
func nonzero[T int | int64 | money.Credits](n T) report.Entry {
	if n == 0 {
		return report.Filler("0")
	}
	return report.Count(n).Entry()
}

// TokenTable gives each teammate's use of each model.
func (v *view) TokenTable() string {
	table := report.NewTable(report.Words("Teammate and model"), report.Numbers("Requests"), report.Numbers("Input"),
		report.Numbers("Output"), report.Numbers("Cache writes"), report.Numbers("Cache reads"))
	for _, u := range v.Tokens.Usage {
		name := u.Teammate + ", " + u.Model
		if u.USD.Known() {
			name += fmt.Sprintf(" (%s)", report.USD(u.USD))
		}
		table.Add(report.Text(name),
			nonzero(u.Requests), nonzero(u.Input), nonzero(u.Output), nonzero(u.CacheWrite), nonzero(u.CacheRead))
	}
	return table.String()
}

// SampleTable says how each sample was read.
func (v *view) SampleTable() string {
	table := report.NewTable(report.Words("Sample"), report.Words("How it was read"), report.Numbers("Posts"),
		report.Words("It stopped because"))
	for _, r := range v.Method.Samples {
		table.Add(report.Text(r.Name), report.Text(howRead(r)),
			report.Count(r.Posts).Entry(), report.Text(r.Stop.Reason()))
	}
	return table.String()
}

func howRead(r summary.Reading) string {
	pages := report.Plural(r.Pages, "page")
	switch {
	case r.Stop == store.Imported:
		return "from saved files"
	case r.Days.All > 0:
		return fmt.Sprintf("%s, at %s a day: %s", report.Dates(r.Window), pages, wordDays(r.Days))
	case r.Kind == queries.Timeline:
		return "the account's timeline"
	case r.Kind == queries.Latest:
		return "newest first, up to " + pages
	case r.Window.Days() > 0:
		return fmt.Sprintf("top ranked, up to %s, %s", pages, report.Dates(r.Window))
	}
	return "top ranked, up to " + pages
}

func wordDays(days summary.DayCounts) string {
	text := fmt.Sprintf("%s counted, %d sampled", report.Plural(days.Counted, "day"), days.Sampled)
	if days.Unread > 0 {
		text += fmt.Sprintf(", %d not read whole", days.Unread)
	}
	return text
}

// Keywords lists some of a tag's keywords as code. The more tags a study has, the fewer each one shows.
func (v *view) Keywords(keywords []string) string {
	const mostInAll, fewest, most = 2400, 8, 60
	room := min(most, max(fewest, mostInAll/len(v.Method.Tags)))
	var spans []string
	for _, keyword := range report.First(keywords, room) {
		spans = append(spans, page.Code(keyword))
	}
	list := strings.Join(spans, ", ")
	if len(keywords) > room {
		list += " and more, listed in `summary.json`"
	}
	return list
}
