package table

import (
	"cmp"
	"slices"

	"github.com/parquet-go/parquet-go"

	"xstudy/collect/post"
)

// columns is the file's schema, in order. A file that lacks a column, as older ones do, leaves its field zero.
// The samples column comes before the other lists of members, because reading it makes the members.
var columns = []column{
	moment("time", func(r *Row) *int64 { return &r.Time }),
	moment("fetched", func(r *Row) *int64 { return &r.Fetched }),
	numbered("author", func(r *Row) *int32 { return &r.Author }, func(k *Key) *uint64 { return &k.Author }),
	{name: "language", node: parquet.Optional(nameNode), get: (*block).language, set: (*block).setLanguage},
	flag("repost", func(r *Row) *bool { return &r.Repost }),
	answer("media", func(r *Row) *post.Media { return &r.Media }, post.NoMedia, post.HasMedia),
	count("likes", func(r *Row) *int64 { return &r.Likes }),
	count("views", func(r *Row) *int64 { return &r.Views }),
	count("reposts", func(r *Row) *int64 { return &r.Reposts }),
	count("replies", func(r *Row) *int64 { return &r.Replies }),
	{name: "tags", node: parquet.List(nameNode), get: (*block).tags, set: (*block).addTag},
	{name: "samples", node: parquet.List(nameNode), get: (*block).samples, set: (*block).addMember},
	memberList("weights", parquet.DoubleType,
		func(m *Member) parquet.Value { return parquet.DoubleValue(m.Weight) },
		func(m *Member, v parquet.Value) { m.Weight = v.Double() }),
	memberList("cells", parquet.Int64Type,
		func(m *Member) parquet.Value { return parquet.Int64Value(int64(m.Cell)) },
		func(m *Member, v parquet.Value) { m.Cell = uint16(v.Int64()) }),
	memberList("off_topic", parquet.BooleanType,
		func(m *Member) parquet.Value { return parquet.BooleanValue(m.OffTopic) },
		func(m *Member, v parquet.Value) { m.OffTopic = v.Boolean() }),
	answer("reply", func(r *Row) *post.Reply { return &r.Reply }, post.NotReply, post.IsReply),
	numbered("copy_group", func(r *Row) *int32 { return &r.CopyGroup }, func(k *Key) *uint64 { return &k.Text }),
}

// A column moves one field between a block of rows and the file.
type column struct {
	name string
	node parquet.Node
	// get appends a row's values: none for a null or an empty list.
	get func(b *block, row int, values []parquet.Value) []parquet.Value
	// set stores a row's value, or the nth of its list. It is not called for a null.
	set func(b *block, row, nth int, value parquet.Value)
}

var nameNode = parquet.Encoded(parquet.String(), &parquet.RLEDictionary)

// moment is a time in Unix seconds, null where it is 0.
func moment(name string, field func(*Row) *int64) column {
	const millis = 1000
	return column{
		name: name,
		node: parquet.Optional(parquet.Timestamp(parquet.Millisecond)),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			return appendUnless(values, *field(&b.rows[row])*millis, 0)
		},
		set: func(b *block, row, _ int, v parquet.Value) { *field(&b.rows[row]) = v.Int64() / millis },
	}
}

// count is null where it is post.Unknown, which blankRow must hold for it.
func count(name string, field func(*Row) *int64) column {
	return column{
		name: name,
		node: parquet.Optional(parquet.Int(64)),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			return appendUnless(values, *field(&b.rows[row]), post.Unknown)
		},
		set: func(b *block, row, _ int, v parquet.Value) { *field(&b.rows[row]) = v.Int64() },
	}
}

// blankRow is a row of nulls.
var blankRow = Row{Likes: post.Unknown, Views: post.Unknown, Reposts: post.Unknown, Replies: post.Unknown}

// numbered is a number that counts from 1 or, in a table with keys, the key behind it.
func numbered(name string, number func(*Row) *int32, key func(*Key) *uint64) column {
	return column{
		name: name,
		node: parquet.Optional(parquet.Int(64)),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			if b.keys != nil {
				return appendUnless(values, int64(*key(&b.keys[row])), 0)
			}
			return appendUnless(values, int64(*number(&b.rows[row])), 0)
		},
		set: func(b *block, row, _ int, v parquet.Value) {
			if b.keys != nil {
				*key(&b.keys[row]) = v.Uint64()
				return
			}
			*number(&b.rows[row]) = int32(v.Int64())
		},
	}
}

func appendUnless(values []parquet.Value, n, null int64) []parquet.Value {
	if n == null {
		return values
	}
	return append(values, parquet.Int64Value(n))
}

func flag(name string, field func(*Row) *bool) column {
	return column{
		name: name,
		node: parquet.Leaf(parquet.BooleanType),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			return append(values, parquet.BooleanValue(*field(&b.rows[row])))
		},
		set: func(b *block, row, _ int, v parquet.Value) { *field(&b.rows[row]) = v.Boolean() },
	}
}

// answer is no, yes, or null for a field that is neither.
func answer[T comparable](name string, field func(*Row) *T, no, yes T) column {
	return column{
		name: name,
		node: parquet.Optional(parquet.Leaf(parquet.BooleanType)),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			state := *field(&b.rows[row])
			if state != no && state != yes {
				return values
			}
			return append(values, parquet.BooleanValue(state == yes))
		},
		set: func(b *block, row, _ int, v parquet.Value) {
			state := no
			if v.Boolean() {
				state = yes
			}
			*field(&b.rows[row]) = state
		},
	}
}

// memberList is a list with a value for each sample that holds the row.
func memberList(
	name string, kind parquet.Type, get func(*Member) parquet.Value, set func(*Member, parquet.Value),
) column {
	return column{
		name: name,
		node: parquet.List(parquet.Leaf(kind)),
		get: func(b *block, row int, values []parquet.Value) []parquet.Value {
			places := b.placesOf(row)
			for i := range places {
				values = append(values, get(&places[i].Member))
			}
			return values
		},
		set: func(b *block, row, nth int, v parquet.Value) { set(&b.placesOf(row)[nth].Member, v) },
	}
}

// schema has the columns in their own order, where a parquet.Group would sort them by name.
func schema() *parquet.Schema {
	group := orderedGroup{parquet.Group{}}
	for _, c := range columns {
		group.Group[c.name] = c.node
	}
	return parquet.NewSchema("post", group)
}

type orderedGroup struct{ parquet.Group }

func (g orderedGroup) Fields() []parquet.Field {
	place := func(field parquet.Field) int {
		return slices.IndexFunc(columns, func(c column) bool { return c.name == field.Name() })
	}
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return cmp.Compare(place(a), place(b)) })
	return fields
}
