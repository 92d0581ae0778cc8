package export

import (
	"bytes"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"xstudy/analyze/page"
	"xstudy/analyze/report"
)

//go:embed dictionary.md.tmpl
var dictionary string

func (e *extract) render() (report.Files, error) {
	words := template.FuncMap{"text": page.Text, "code": page.Code, "count": report.Count[int]}
	prose, err := template.New(DictionaryFile).Funcs(words).Parse(dictionary)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := prose.Execute(&out, e); err != nil {
		return nil, err
	}
	columns := header(e.posts.Tags, "sample", "month", "likes", "views", "reposts", "replies")
	return report.Files{File: page.CSV(columns, e.records()), DictionaryFile: out.Bytes()}, nil
}

func (e *extract) records() [][]string {
	records := make([][]string, 0, e.Kept)
	for _, s := range e.Samples {
		for i, r := range s.Rows {
			// Most rows repeat the one before, and can share its memory.
			if i > 0 && r.compare(s.Rows[i-1]) == 0 {
				records = append(records, records[len(records)-1])
				continue
			}
			record := []string{s.Name, fmt.Sprintf("%d-%02d", r.year, r.month)}
			for _, b := range r.bands {
				record = append(record, b.String())
			}
			for tag := range e.posts.Tags {
				if s.shown.Has(tag) {
					record = append(record, tagCell(r.tags.Has(tag)))
				} else {
					record = append(record, "")
				}
			}
			records = append(records, record)
		}
	}
	return records
}

// String has no hyphen, with which a spreadsheet would read "1-9" as a date.
func (b band) String() string {
	switch b {
	case ofRepost:
		return "repost"
	case unknown:
		return "unknown"
	case 0:
		return "0"
	}
	return "1" + strings.Repeat("0", int(b)-1) + " to " + strings.Repeat("9", int(b))
}

// header gives tags a prefix, so that one called "views" is not taken for the count.
func header(tags []string, columns ...string) []string {
	for _, tag := range tags {
		columns = append(columns, "tag_"+tag)
	}
	return columns
}

func tagCell(tagged bool) string {
	if tagged {
		return "1"
	}
	return "0"
}
