package table

import (
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/parquet-go/parquet-go"

	"xstudy/collect/post"
)

// eachPage passes a column's pages to use, with the number of the first row of each, and checks that they hold all the rows.
func eachPage(group parquet.RowGroup, column int, use func(page parquet.Page, first int)) error {
	pages := group.ColumnChunks()[column].Pages()
	defer pages.Close()
	for rows := int64(0); ; {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			if rows != group.NumRows() {
				return errShape
			}
			return nil
		}
		if err != nil {
			return err
		}
		use(page, int(rows))
		rows += page.NumRows()
		parquet.Release(page)
	}
}

// positions gives, for each entry of a page's dictionary, its place among names.
func positions(page parquet.Page, names []string) []int {
	dictionary := page.Dictionary()
	if dictionary == nil {
		return nil
	}
	places := make([]int, dictionary.Len())
	for i := range places {
		places[i] = slices.Index(names, dictionary.Index(int32(i)).String())
	}
	return places
}

// elements yields the row, counted within the page, and the dictionary entry of each value of a dictionary page.
func elements(page parquet.Page) iter.Seq2[int, int32] {
	return func(yield func(int, int32) bool) {
		data, repeats, row := page.Data(), page.RepetitionLevels(), -1
		entries := data.Int32()
		for i, defined := range page.DefinitionLevels() {
			if len(repeats) == 0 || repeats[i] == 0 {
				row++
			}
			if defined == 0 {
				continue
			}
			if !yield(row, entries[0]) {
				return
			}
			entries = entries[1:]
		}
	}
}

func readRows(rows []Row, group parquet.RowGroup, meta metadata) error {
	for column := range samplesColumn {
		err := eachPage(group, column, func(page parquet.Page, first int) {
			rows := rows[first:]
			switch column {
			case languageColumn:
				languages := positions(page, meta.Languages)
				for row, entry := range elements(page) {
					rows[row].Language = uint16(languages[entry])
				}
			case tagsColumn:
				tags := positions(page, meta.Tags)
				for row, entry := range elements(page) {
					rows[row].Tags.Add(tags[entry])
				}
			case repostColumn, mediaColumn:
				readBooleans(rows, column, page)
			default:
				readIntegers(rows, column, page)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func readBooleans(rows []Row, column int, page parquet.Page) {
	data, defined, next := page.Data(), page.DefinitionLevels(), 0
	bits := data.Boolean()
	for i := range page.NumRows() {
		if column == mediaColumn && defined[i] == 0 {
			continue
		}
		set := bits[next/8]>>(next%8)&1 == 1
		next++
		switch {
		case column == repostColumn:
			rows[i].Repost = set
		case set:
			rows[i].Media = post.HasMedia
		default:
			rows[i].Media = post.NoMedia
		}
	}
}

func readIntegers(rows []Row, column int, page parquet.Page) {
	data := page.Data()
	values := data.Int64()
	var null int64
	if column >= likesColumn {
		null = post.Unknown
	}
	for i, defined := range page.DefinitionLevels() {
		n := null
		if defined != 0 {
			n, values = values[0], values[1:]
		}
		switch row := &rows[i]; column {
		case timeColumn:
			row.Time = n / millisPerSecond
		case fetchedColumn:
			row.Fetched = n / millisPerSecond
		case authorColumn:
			row.Author = int32(n)
		case likesColumn:
			row.Likes = n
		case viewsColumn:
			row.Views = n
		case repostsColumn:
			row.Reposts = n
		case repliesColumn:
			row.Replies = n
		}
	}
}

// readSamples turns each row's list of samples back into each sample's list of rows.
func readSamples(file *parquet.File, meta metadata) ([]Sample, error) {
	var samples []Sample
	var names []string
	for _, size := range meta.Samples {
		samples = append(samples, Sample{Name: size.Name, Members: slices.Grow([]Member(nil), size.Posts)})
		names = append(names, size.Name)
	}
	var weights []float64
	groupStart := 0
	for _, group := range file.RowGroups() {
		weights = weights[:0]
		err := eachPage(group, weightsColumn, func(page parquet.Page, _ int) {
			data := page.Data()
			weights = append(weights, data.Double()...)
		})
		if err != nil {
			return nil, err
		}
		used := 0
		err = eachPage(group, samplesColumn, func(page parquet.Page, first int) {
			places := positions(page, names)
			for row, entry := range elements(page) {
				sample := &samples[places[entry]]
				sample.Members = append(sample.Members, Member{Row: int32(groupStart + first + row), Weight: weights[used]})
				used++
			}
		})
		if err != nil {
			return nil, err
		}
		groupStart += int(group.NumRows())
	}
	for i, size := range meta.Samples {
		if len(samples[i].Members) != size.Posts {
			return nil, errShape
		}
	}
	return samples, nil
}
