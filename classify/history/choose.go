package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A chooser finds the best reading of each day of a month, and the posts behind it.
type chooser struct {
	*updater
	month calendar.Window
	// cachedParts are by reading, and cachedScans by key. Both come from the month as it was.
	cachedParts map[string]*classify.Part
	cachedScans map[string]*classify.Scan
	content     *content
}

func (u *updater) choose(ctx context.Context, first calendar.Day, old *content) (*content, error) {
	c := &chooser{
		updater: u, month: calendar.Month.Period(first),
		cachedParts: map[string]*classify.Part{}, cachedScans: map[string]*classify.Scan{},
		content: &content{Days: make([][]table.Day, len(u.requests)), Links: old.Links},
	}
	for _, b := range old.Batches {
		c.cachedParts[b.Reading] = b.Part
		c.cachedScans[b.Scan.Key] = b.Scan
	}
	for search := range u.requests {
		if err := c.chooseDays(ctx, search); err != nil {
			return nil, err
		}
	}
	return c.content, nil
}

func (c *chooser) chooseDays(ctx context.Context, search int) error {
	settings := c.study.Searches[search]
	readings := c.archive.Readings(settings.Query, settings.SettleHours, c.month)
	streams := c.addStreamReadings(readings, search)
	won := map[*stream][]calendar.Day{}
	for date := c.month.From; date < c.month.To; date++ {
		best := archive.BestUsable(readings[date], func(r archive.Reading) bool {
			return streams[r.Run] != nil || c.takeDay(ctx, search, r)
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if best.Run == nil {
			continue
		}
		day := table.Day{Day: best.Day, Run: best.Run.ID, Imported: best.Imported()}
		c.content.Days[search] = append(c.content.Days[search], day)
		s := streams[best.Run]
		if s != nil {
			won[s] = append(won[s], date)
		}
	}
	for _, s := range c.streams[search] {
		if err := c.takeStream(ctx, search, s, won[s]); err != nil {
			return err
		}
	}
	return nil
}

// addStreamReadings adds the days of a search's streams. Each gets a Run of its own, by which its stream is found.
func (c *chooser) addStreamReadings(readings map[calendar.Day][]archive.Reading, search int) map[*store.Run]*stream {
	streams := map[*store.Run]*stream{}
	request := c.requests[search]
	for _, s := range c.streams[search] {
		for _, day := range s.daysIn(c.month) {
			holder := slices.IndexFunc(s.Parts, func(p streamPart) bool { return c.byDir[p.Part.Dir].ID == day.Run })
			reading := archive.Reading{
				Day: day.Day, Run: c.byDir[s.Parts[holder].Part.Dir].brief(),
				Sample: request.Name, Query: request.Query,
				Early: !day.Imported && !archive.Settled(day.Date+1, c.study.Searches[search].SettleHours, day.Read),
			}
			streams[reading.Run] = s
			readings[day.Date] = append(readings[day.Date], reading)
		}
	}
	return streams
}

// takeDay adds the posts behind a window's day, and reports whether its pages could be read.
func (c *chooser) takeDay(ctx context.Context, search int, reading archive.Reading) bool {
	r := c.byDir[reading.Run.Dir]
	b := &batch{
		Search: search, Dates: []calendar.Day{reading.Date},
		Reading: fmt.Sprint(r.stamp, " ", reading.Sample, " ", reading.Date, " ", c.requests[search].Name),
	}
	var err error
	b.Part = c.cachedParts[b.Reading]
	if b.Part == nil {
		b.Part, err = r.part(partName{reading.Sample, reading.Date}, c.requests[search])
	}
	if err == nil && b.Part == nil {
		return reading.Posts == 0
	}
	if err == nil {
		b.Scan = c.cachedScans[c.tagger.Key(b.Part)]
	}
	if err == nil && b.Scan == nil {
		b.Scan, err = c.scan(ctx, b.Part)
	}
	if err != nil {
		if ctx.Err() == nil {
			c.passOver(r, err)
		}
		return false
	}
	c.content.Batches = append(c.content.Batches, b)
	return true
}

// takeStream adds a stream's posts in the month, if it has the best reading of some dates.
func (c *chooser) takeStream(ctx context.Context, search int, s *stream, dates []calendar.Day) error {
	if len(dates) == 0 {
		return nil
	}
	for _, part := range s.partsIn(c.month) {
		scan := c.cachedScans[c.tagger.Key(part)]
		if scan == nil {
			whole, err := c.streamScan(ctx, part)
			if err != nil {
				c.unreadable[part.Digest] = err
				return cmp.Or(ctx.Err(), errStreamDamaged)
			}
			scan = &classify.Scan{Key: whole.Key, Names: whole.Names}
			scan.Sightings = where(whole.Sightings, func(seen *classify.Sighting) bool {
				return c.month.Contains(calendar.DayOf(seen.Row.Time))
			})
		}
		b := &batch{Search: search, Part: part, Scan: scan, Dates: dates, Span: s.Cover.Span}
		c.content.Batches = append(c.content.Batches, b)
	}
	return nil
}
