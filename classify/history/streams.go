package history

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"xstudy/classify"
	"xstudy/classify/cover"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A stream is posts whose own times show which days they cover: a newest-first sample, or all of a search's imports
// together. Each of its days is a reading.
type stream struct {
	Cover cover.Cover
	Parts []streamPart
}

// A streamPart is one run's pages in a stream.
type streamPart struct {
	Part *classify.Part
	// Months holds the first day of each month in which it has posts.
	Months []calendar.Day
}

// A runSample is a sample of a run, by the run's own name for it.
type runSample struct {
	*run
	sample string
}

// findStreams lists the samples behind each of a search's streams.
func (u *updater) findStreams(search int) [][]runSample {
	var streams [][]runSample
	var imports []runSample
	for _, r := range u.runs {
		for i := range r.Samples {
			sample := r.Samples[i].Sample
			switch {
			case sample.Kind != queries.Latest || sample.ByDay():
			case r.Source == store.FromImport:
				if r.searchOf(sample, u.study) == search {
					imports = append(imports, runSample{r, sample.Name})
				}
			case sample.Query == u.requests[search].Query:
				streams = append(streams, []runSample{{r, sample.Name}})
			}
		}
	}
	if len(imports) > 0 {
		streams = append(streams, imports)
	}
	return streams
}

// updateStreams works out the covers that the index does not have yet.
func (u *updater) updateStreams(ctx context.Context) error {
	for search, request := range u.requests {
		for _, samples := range u.findStreams(search) {
			listing := fmt.Appendln(nil, request)
			for _, s := range samples {
				listing = fmt.Appendln(listing, s.stamp, s.sample)
			}
			stamp := store.Digest(listing)
			s := u.old.Streams[stamp]
			u.damaged = false
			if s == nil || slices.ContainsFunc(s.Parts, u.isUnreadable) {
				var err error
				s, err = u.newStream(ctx, request, samples)
				if err != nil {
					return err
				}
			}
			if u.damaged {
				stamp = "" // so that the next update tries the damaged pages again
			}
			u.index.Streams[stamp] = s
			u.streams[search] = append(u.streams[search], s)
			if samples[0].Source == store.FromImport {
				u.index.Overlaps[u.study.Searches[search].Name] = s.Cover.Overlap
			}
		}
	}
	return nil
}

func (u *updater) isUnreadable(p streamPart) bool { return u.unreadable[p.Part.Digest] != nil }

func (u *updater) newStream(ctx context.Context, request queries.Sample, samples []runSample) (*stream, error) {
	s := &stream{}
	var posts []cover.Post
	// holders names the oldest run with a post on each day.
	holders := map[calendar.Day]string{}
	files := uint64(0)
	for _, sample := range samples {
		part, err := sample.part(partName{sample: sample.sample}, request)
		var outline []cover.Post
		if err == nil && part != nil {
			outline, err = u.outline(ctx, part)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil || part == nil {
			u.passOver(sample.run, err)
			continue
		}
		// Each run numbers its files from 0.
		firstFile := files
		days := map[calendar.Day]bool{}
		posts = slices.Grow(posts, len(outline))
		for _, post := range outline {
			post.List += firstFile << 32
			files = max(files, post.List>>32+1)
			days[calendar.DayOf(post.Time)] = true
			posts = append(posts, post)
		}
		var months []calendar.Day
		for date := range days {
			months = append(months, calendar.Month.Period(date).From)
			if holders[date] == "" {
				holders[date] = sample.ID
			}
		}
		slices.Sort(months)
		s.Parts = append(s.Parts, streamPart{part, slices.Compact(months)})
	}
	if len(s.Parts) == 0 {
		return s, nil
	}
	s.Cover = classify.CoverOf(request, s.Parts[0].Part.Fetched(), posts)
	holder := ""
	for i := range s.Cover.Days {
		day := &s.Cover.Days[i]
		if holders[day.Date] != "" {
			holder = holders[day.Date]
		}
		day.Run = holder
	}
	return s, nil
}

// outline lists a part's posts as a cover needs them. An import's are cached, since the next import needs them again.
func (u *updater) outline(ctx context.Context, part *classify.Part) ([]cover.Post, error) {
	name := outlineFile(part.Digest)
	if err := u.unreadable[part.Digest]; err != nil {
		return nil, err
	}
	cached, err := load[[]cover.Post](u.folder, name)
	if err == nil {
		return *cached, nil
	}
	scan, err := u.streamScan(ctx, part)
	if err != nil {
		return nil, err
	}
	posts := scan.Outline()
	if part.Fetched() != 0 {
		return posts, nil
	}
	// A cache that cannot be written costs only time, and the month's table will report the cause.
	_ = save(u.folder, name, &posts)
	return posts, nil
}

// streamScan keeps a stream's scan for the rest of the update, because several months may need it.
func (u *updater) streamScan(ctx context.Context, part *classify.Part) (*classify.Scan, error) {
	scan, err := u.scan(ctx, part)
	if err == nil {
		u.scans[scan.Key] = scan
	}
	return scan, err
}

// daysIn lists the stream's days in a month, without the missing ones.
func (s *stream) daysIn(month calendar.Window) []table.Day {
	var days []table.Day
	sample := table.Sample{Days: s.Cover.Days}
	for date := month.From; date < month.To; date++ {
		day := sample.Day(date)
		if day != nil && day.How != store.Missing {
			days = append(days, *day)
		}
	}
	return days
}

// partsIn lists the stream's parts that have posts in a month.
func (s *stream) partsIn(month calendar.Window) []*classify.Part {
	var parts []*classify.Part
	for _, p := range s.Parts {
		if slices.Contains(p.Months, month.From) {
			parts = append(parts, p.Part)
		}
	}
	return parts
}

// months yields the months in which the stream has a day.
func (s *stream) months() iter.Seq[calendar.Window] {
	var span calendar.Window
	days := s.Cover.Days
	if len(days) > 0 {
		span = calendar.Window{From: days[0].Date, To: days[len(days)-1].Date + 1}
	}
	return calendar.Month.Periods(span)
}
