package finding

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/figure"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// Evidence finds a spike's cause. It gives "" if the day's posts are gone.
type Evidence func(change.Spike) (summary.Cause, error)

// spikes makes one finding of neighbouring days, unless a later one is twice as busy as those before it.
func (f finder) spikes(days []summary.Day) ([]summary.Finding, error) {
	type spell struct {
		calendar.Window
		peak change.Spike
	}
	var spells []spell
	for _, spike := range change.Spikes(days) {
		last := len(spells) - 1
		if last < 0 || spells[last].To != spike.Date || spike.Posts.Value >= 2*spells[last].peak.Posts.Value {
			spells = append(spells, spell{calendar.OneDay(spike.Date), spike})
			continue
		}
		spells[last].To++
		if spike.Posts.Value > spells[last].peak.Posts.Value {
			spells[last].peak = spike
		}
	}

	var findings []summary.Finding
	for _, s := range spells {
		usual := math.Round(s.peak.Usual)
		finding := f.found(summary.Spike, "", s.Window, estimate.New(usual, usual, usual), s.peak.Posts.Per(1))
		if f.Evidence != nil {
			cause, err := f.Evidence(s.peak)
			if err != nil {
				return nil, err
			}
			finding.Cause = cause
		}
		finding.Text = word("spike", statement{
			Finding:  finding,
			Peak:     calendar.OneDay(s.peak.Date),
			Topics:   f.topicsBehind(s.Window, s.peak, finding.Cause),
			Imported: imported(days),
			Events:   f.eventsIn(s.From-1, s.To),
		})
		findings = append(findings, finding)
	}
	return findings, nil
}

// EvidenceWindow is the days whose posts decide a spike's cause.
func EvidenceWindow(spike change.Spike) calendar.Window {
	return calendar.Window{From: spike.Date - change.UsualDays, To: spike.Date + 1}
}

// Examine finds causes among some posts. The cause is the sort of post that makes up most of a spike's excess over a
// usual day. It is only ever a word. One that would describe fewer than minAuthors accounts becomes "few accounts".
func Examine(posts *figure.Posts, minAuthors int) Evidence {
	return func(spike change.Spike) (summary.Cause, error) {
		day := posts.During(calendar.OneDay(spike.Date))
		if day.Len() == 0 {
			return "", nil
		}
		busiest := busiestAccounts(day)
		var usual tally
		for date := EvidenceWindow(spike).From; date < spike.Date; date++ {
			usual.add(posts.During(calendar.OneDay(date)), busiest)
		}
		var today tally
		today.add(day, busiest)

		cause := summary.Broad
		most := (today.posts - spike.Usual) / 2
		for i, candidate := range causes {
			excess := today.sorts[i] - spike.Usual*usual.sorts[i]/max(1, usual.posts)
			if excess > most {
				cause = candidate
				most = excess
			}
		}
		if day.Few() || cause != summary.Broad && fewAuthors(day, cause, busiest, minAuthors) {
			return summary.FewAccounts, nil
		}
		return cause, nil
	}
}

// causes are the sorts of post that can explain a spike. Of two that explain as much, the first is named.
var causes = [...]summary.Cause{summary.FewAccounts, summary.Reposts, summary.Copies, summary.OffTopic}

// A tally weighs some posts, in all and by sort.
type tally struct {
	posts float64
	sorts [len(causes)]float64
}

func (t *tally) add(day *figure.Posts, busiest []int32) {
	is := sorter(day, busiest)
	for at := range day.Len() {
		weight := day.Member(at).Weight
		t.posts += weight
		for i, cause := range causes {
			if is(at, cause) {
				t.sorts[i] += weight
			}
		}
	}
}

// sorter returns a test of whether one of a day's posts is of a sort.
func sorter(day *figure.Posts, busiest []int32) func(at int, sort summary.Cause) bool {
	texts := map[int32]int{}
	for at := range day.Len() {
		if text := day.Row(at).CopyGroup; text != 0 {
			texts[text]++
		}
	}
	return func(at int, sort summary.Cause) bool {
		row := day.Row(at)
		switch sort {
		case summary.FewAccounts:
			return slices.Contains(busiest, row.Author)
		case summary.Reposts:
			return row.Repost
		case summary.Copies:
			return texts[row.CopyGroup] > 1
		default:
			return day.Member(at).OffTopic
		}
	}
}

// busiestAccounts lists the ten most active accounts at most. One that was seen once or twice is not active.
func busiestAccounts(day *figure.Posts) []int32 {
	const mostAccounts, fewestPosts = 10, 3
	seen := map[int32]int{}
	for at := range day.Len() {
		seen[day.Row(at).Author]++
	}
	maps.DeleteFunc(seen, func(author int32, posts int) bool { return author == 0 || posts < fewestPosts })
	accounts := slices.SortedFunc(maps.Keys(seen), func(a, b int32) int {
		return cmp.Or(cmp.Compare(seen[b], seen[a]), cmp.Compare(a, b))
	})
	return accounts[:min(len(accounts), mostAccounts)]
}

// fewAuthors reports whether a day's posts of one sort come from too few accounts. A post that names no author is
// taken to have one of its own.
func fewAuthors(day *figure.Posts, sort summary.Cause, busiest []int32, minAuthors int) bool {
	is := sorter(day, busiest)
	named := map[int32]bool{}
	unnamed := 0
	for at := range day.Len() {
		switch author := day.Row(at).Author; {
		case !is(at, sort):
		case author == 0:
			unnamed++
		default:
			named[author] = true
		}
	}
	return len(named)+unnamed < minAuthors
}
