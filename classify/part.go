package classify

import (
	"fmt"
	"strings"

	"xstudy/classify/cover"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Part is the pages of a run that are read together: one day of a window, or all of any other sample.
type Part struct {
	// Dir is the run's folder.
	Dir    string
	Sample queries.Sample
	// Day is 0 unless the sample is read by day.
	Day   calendar.Day
	Pages []Page
	// Digest identifies the pages' content, wherever they lie.
	Digest string
}

// A Page is a saved body, as the log describes it.
type Page struct {
	File         string
	Bytes, Posts int
	// Fetched is in Unix seconds, and is 0 for an imported page.
	Fetched int64
}

// Parts divides a run's pages, in the order of the work.
func Parts(run *store.Run, attempts store.Attempts) []*Part {
	var parts []*Part
	for pages := attempts.Pages(); len(pages) > 0; {
		part := &Part{Dir: run.Dir, Sample: run.Outcome(pages[0].Sample).Sample}
		if part.Sample.ByDay() {
			part.Day = pages[0].Day
		}
		var listing []byte
		for ; len(pages) > 0 && part.takes(pages[0]); pages = pages[1:] {
			page := Page{File: pages[0].File, Bytes: pages[0].Bytes, Posts: pages[0].Posts}
			if !pages[0].Time.IsZero() {
				page.Fetched = pages[0].Time.Unix()
			}
			part.Pages = append(part.Pages, page)
			listing = fmt.Appendln(listing, pages[0].SHA256, page.Fetched)
		}
		part.Digest = store.Digest(listing)
		parts = append(parts, part)
	}
	return parts
}

func (p *Part) takes(page *store.Attempt) bool {
	return page.Sample == p.Sample.Name && (!p.Sample.ByDay() || page.Day == p.Day)
}

// Fetched is the second of the first request, or 0 for an import.
func (p *Part) Fetched() int64 {
	first := int64(0)
	for i, page := range p.Pages {
		if i == 0 || page.Fetched < first {
			first = page.Fetched
		}
	}
	return first
}

// CoverOf works out the time that a sample without a window covers. fetched is 0 for an import.
func CoverOf(sample queries.Sample, fetched int64, posts []cover.Post) cover.Cover {
	oneAccount := sample.Kind == queries.Timeline || strings.HasPrefix(strings.ToLower(sample.Query), "from:")
	return cover.Of(cover.Sample{Posts: posts, Fetched: fetched, OneAccount: oneAccount})
}
