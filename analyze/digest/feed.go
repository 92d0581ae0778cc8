package digest

import (
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"slices"
	"time"
	"uuid"

	"xstudy/analyze/page"
	"xstudy/analyze/summary"
)

// mostEntries is how many findings the feed keeps, unless the latest digest alone had more.
const mostEntries = 200

// An atomFeed has the elements that RFC 4287 requires.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Link    atomLink    `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    atomLink  `xml:"link"`
	Content string    `xml:"content"`
}

type atomLink struct {
	Href string `xml:"href,attr"`
}

// feed lists the findings of the latest digest first.
func (r *Record) feed(t *summary.Trend) ([]byte, error) {
	trendPage := atomLink{"trend.html"}
	feed := atomFeed{
		ID: atomID(t.Study), Title: page.OneLine(cmp.Or(t.Question, t.Study)), Updated: r.Until.Time(),
		Author: "xstudy", Link: trendPage,
	}
	if t.Simulated {
		feed.Title += " (simulated data)"
	}
	newest := slices.DeleteFunc(slices.Clone(r.Told), func(told Told) bool { return told.Text == "" })
	slices.SortStableFunc(newest, func(a, b Told) int { return cmp.Compare(b.On, a.On) })
	for i, told := range newest {
		if i >= mostEntries && told.On != newest[0].On {
			break
		}
		text := page.OneLine(told.Text)
		feed.Entries = append(feed.Entries, atomEntry{
			ID: atomID(t.Study + "/" + told.ID), Title: text, Updated: told.On.Time(), Link: trendPage, Content: text,
		})
	}
	if len(newest) > 0 {
		feed.Updated = newest[0].On.Time()
	}
	body, err := xml.MarshalIndent(feed, "", "  ")
	return slices.Concat([]byte(xml.Header), body, []byte("\n")), err
}

// atomID makes a lasting id of a name, as a UUID of version 8.
func atomID(name string) string {
	sum := sha256.Sum256([]byte("xstudy/" + name))
	id := uuid.UUID(sum[:16])
	id[6] = id[6]&0x0f | 0x80
	id[8] = id[8]&0x3f | 0x80
	return "urn:uuid:" + id.String()
}
