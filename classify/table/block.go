package table

import (
	"cmp"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// A block is the rows of one row group, arranged as the file holds them: members by row rather than by sample.
type block struct {
	*vocabulary
	// first is the number of rows[0] in the table.
	first int
	rows  []Row
	keys  []Key
	// places are in row order, and spans says where each row's lie.
	places []place
	spans  []struct{ from, to int32 }
}

// A place is a member, with the index of its sample.
type place struct {
	Member
	sample int
}

func (t *Table) block(v *vocabulary, from, to int) *block {
	b := &block{vocabulary: v, first: from, rows: t.Rows[from:to], spans: make([]struct{ from, to int32 }, to-from)}
	b.places = make([]place, 0, to-from)
	if t.Keys != nil {
		b.keys = t.Keys[from:to]
	}
	return b
}

func (b *block) placesOf(row int) []place { return b.places[b.spans[row].from:b.spans[row].to] }

// gather finds the block's members in the samples.
func (b *block) gather(samples []Sample) {
	byRow := func(m Member, row int) int { return cmp.Compare(int(m.Row), row) }
	for i, sample := range samples {
		from, _ := slices.BinarySearchFunc(sample.Members, b.first, byRow)
		to, _ := slices.BinarySearchFunc(sample.Members, b.first+len(b.rows), byRow)
		for _, member := range sample.Members[from:to] {
			b.places = append(b.places, place{member, i})
		}
	}
	slices.SortFunc(b.places, func(x, y place) int { return cmp.Or(int(x.Row-y.Row), x.sample-y.sample) })
	for i := range b.places {
		b.index(i)
	}
}

// index adds places[i] to its row's span.
func (b *block) index(i int) {
	span := &b.spans[int(b.places[i].Row)-b.first]
	if span.to == 0 {
		span.from = int32(i)
	}
	span.to = int32(i + 1)
}

func (b *block) language(row int, values []parquet.Value) []parquet.Value {
	if b.rows[row].Language == 0 {
		return values
	}
	return append(values, b.languageNames.values[b.rows[row].Language])
}

func (b *block) setLanguage(row, _ int, v parquet.Value) {
	b.rows[row].Language = uint16(b.languageNames.find(v))
}

func (b *block) tags(row int, values []parquet.Value) []parquet.Value {
	for tag := range b.rows[row].Tags.All() {
		values = append(values, b.tagNames.values[tag])
	}
	return values
}

func (b *block) addTag(row, _ int, v parquet.Value) { b.rows[row].Tags.Add(b.tagNames.find(v)) }

func (b *block) samples(row int, values []parquet.Value) []parquet.Value {
	for _, place := range b.placesOf(row) {
		values = append(values, b.sampleNames.values[place.sample])
	}
	return values
}

func (b *block) addMember(row, _ int, v parquet.Value) {
	b.places = append(b.places, place{Member{Row: int32(b.first + row)}, b.sampleNames.find(v)})
	b.index(len(b.places) - 1)
}

// A vocabulary holds the names that the file spells out and the table numbers.
type vocabulary struct {
	languageNames, tagNames, sampleNames nameList
}

func (t *Table) vocabulary() *vocabulary {
	var samples []string
	for _, sample := range t.Samples {
		samples = append(samples, sample.Name)
	}
	return &vocabulary{newNameList(t.Languages), newNameList(t.Tags), newNameList(samples)}
}

type nameList struct {
	values []parquet.Value
	index  map[string]int
}

func newNameList(names []string) nameList {
	list := nameList{index: map[string]int{}}
	for i, name := range names {
		list.values = append(list.values, parquet.ByteArrayValue([]byte(name)))
		list.index[name] = i
	}
	return list
}

func (l nameList) find(v parquet.Value) int { return l.index[string(v.ByteArray())] }
