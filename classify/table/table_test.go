package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"github.com/parquet-go/parquet-go"

	"xstudy/classify/keyword"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// madeUp returns a seeded table in which every kind of unknown value occurs.
func madeUp(rows, tags, tagsPerRow int) *Table {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	t := &Table{
		Languages: []string{"", "ja", "en", "und", "unused"},
		Samples: []Sample{
			{Name: "topic.latest", Days: []Day{{Date: 20000, How: store.FromFiles, Run: "r", Imported: true}}},
			{Name: "empty.latest", Span: Span{From: 1, To: 9, Gaps: []Gap{{From: 3, To: 5}}}},
			{Name: "@org", Dropped: Dropped{ByTag: 2}},
		},
		Origin: Origin{
			Format: 1, Version: "1.2.3", Pages: "aa", Study: "bb", Excluded: 2,
			Labels: []Label{{Yes: keyword.Set{1 << 63}}},
		},
	}
	for i := range tags {
		t.Tags = append(t.Tags, fmt.Sprint("topic-", tags-i))
	}
	count := func() int64 { return random.Int64N(1<<(1+random.IntN(16))) + post.Unknown }
	for i := range rows {
		row := Row{
			Time: 1_790_000_000 - int64(i)*7, Fetched: 1_790_000_000 * min(random.Int64N(50), 1),
			Likes: count(), Views: count(), Reposts: count(), Replies: count(),
			Author: random.Int32N(int32(rows)), Language: uint16(random.IntN(4)),
			Media: post.Media(random.IntN(3)), Repost: random.IntN(9) == 0,
			Reply: post.Reply(random.IntN(3)), CopyGroup: random.Int32N(3),
		}
		for range random.IntN(2*tagsPerRow + 1) {
			row.Tags.Add(random.IntN(tags))
		}
		t.Rows = append(t.Rows, row)
		if random.IntN(10) > 0 {
			member := Member{Row: int32(i), Weight: float64(i/20%50) / 3, Cell: uint16(i / 4), OffTopic: i%7 == 0}
			t.Samples[0].Members = append(t.Samples[0].Members, member)
		}
		if random.IntN(10) == 0 {
			t.Samples[2].Members = append(t.Samples[2].Members, Member{Row: int32(i), Weight: 1})
		}
	}
	return t
}

func save(t testing.TB, table *Table) (path string, data []byte) {
	t.Helper()
	var out bytes.Buffer
	if err := table.Write(&out); err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), "posts.parquet")
	if err := os.WriteFile(path, out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, out.Bytes()
}

func TestRoundTrip(t *testing.T) {
	unknown := Row{Likes: post.Unknown, Views: post.Unknown, Reposts: post.Unknown, Replies: post.Unknown}
	for name, want := range map[string]*Table{
		"zero":          {},
		"no rows":       madeUp(0, 3, 1),
		"one row":       madeUp(1, 3, 1),
		"no tags":       madeUp(300, 0, 0),
		"nothing known": {Rows: []Row{unknown, unknown}, Languages: []string{""}},
		"huge counts":   {Rows: []Row{{Time: -5, Views: 1<<63 - 1}, {Time: 253402300799, Author: 1<<31 - 1}}},
		"keyed":         {Rows: []Row{unknown, unknown}, Keys: []Key{{Author: 1 << 62, Text: 1<<64 - 1}, {}}},
		"one group":     madeUp(groupRows, 8, 1),
		"many groups":   madeUp(2*groupRows+1, keyword.MaxTags, 10),
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := save(t, want)
			if got, err := Read(path); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("the table came back changed (error: %v)", err)
			}
			if got, err := ReadOrigin(path); err != nil || !reflect.DeepEqual(got, want.Origin) {
				t.Errorf("origin = %+v, %v; want %+v", got, err, want.Origin)
			}
		})
	}
}

func TestAnotherReaderSeesNamesAndNulls(t *testing.T) {
	path, _ := save(t, &Table{
		Rows: []Row{
			{Time: 1_790_000_000, Likes: 0, Views: post.Unknown, Tags: keyword.Set{0b101},
				Language: 1, Media: post.NoMedia},
			{Time: 1_780_000_000, Likes: post.Unknown, Views: 9},
		},
		Languages: []string{"", "en"},
		Tags:      []string{"cost", "mcp", "opus"},
		Samples: []Sample{
			{Name: "a.latest", Members: []Member{{Row: 0, Weight: 2.5}}},
			{Name: "a.top", Members: []Member{{Row: 0, Weight: 1}, {Row: 1, Weight: 0}}},
		},
	})
	type plain struct {
		Language *string   `parquet:"language"`
		Media    *bool     `parquet:"media"`
		Likes    *int64    `parquet:"likes"`
		Views    *int64    `parquet:"views"`
		Tags     []string  `parquet:"tags,list"`
		Samples  []string  `parquet:"samples,list"`
		Weights  []float64 `parquet:"weights,list"`
	}
	want := []plain{
		{
			new("en"), new(false), new(int64(0)), nil,
			[]string{"cost", "opus"}, []string{"a.latest", "a.top"}, []float64{2.5, 1},
		},
		{nil, nil, nil, new(int64(9)), []string{}, []string{"a.top"}, []float64{0}},
	}
	if got, err := parquet.ReadFile[plain](path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestBytesDoNotDependOnCores(t *testing.T) {
	table := madeUp(5*groupRows+9, 20, 3)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, want := save(t, table)
	for _, cores := range []int{2, 3, 8} {
		runtime.GOMAXPROCS(cores)
		if _, got := save(t, table); !bytes.Equal(got, want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
}

func TestDamageIsAnErrorOrHarmless(t *testing.T) {
	want := madeUp(20, 3, 1)
	path, data := save(t, want)
	random := rand.New(rand.NewPCG(1, 2))
	for at := 0; at < len(data); at += 3 {
		flipped := bytes.Clone(data)
		flipped[at] ^= 1 << random.IntN(8)
		if at%60 == 0 {
			flipped = data[:at]
		}
		if err := os.WriteFile(path, flipped, 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Read(path)
		if err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("damage at byte %d of %d gave another table", at, len(data))
		}
		if err != nil && hint.Of(err) == "" {
			t.Errorf("no mend for %v", err)
		}
	}
}

func TestNumber(t *testing.T) {
	keys := []Key{{Author: 90, Text: 5}, {Text: 7}, {Author: 3, Text: 5 + 8*6}, {Author: 90, Text: 7}, {Author: 3}, {}}
	rows := make([]Row, len(keys))
	Number(rows, keys)
	want := []Row{{Author: 1}, {CopyGroup: 1}, {Author: 2}, {Author: 1, CopyGroup: 1}, {Author: 2}, {}}
	if !reflect.DeepEqual(rows, want) {
		t.Errorf("got %v, want %v", rows, want)
	}
}

func TestMissingFile(t *testing.T) {
	if _, err := Read(filepath.Join(t.TempDir(), "none")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestMembersOutOfOrderAreRefused(t *testing.T) {
	table := &Table{Rows: make([]Row, 2), Samples: []Sample{{Name: "a.latest", Members: []Member{{Row: 1}, {Row: 0}}}}}
	if table.Write(io.Discard) == nil {
		t.Error("the table was written")
	}
}

func benchmark(b *testing.B, run func(b *testing.B, table *Table)) {
	for _, size := range [][3]int{{200_000, 8, 1}, {200_000, 100, 20}, {2_000_000, 8, 1}} {
		b.Run(fmt.Sprintf("rows=%d/tags=%d", size[0], size[1]), func(b *testing.B) {
			b.ReportAllocs()
			run(b, madeUp(size[0], size[1], size[2]))
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	benchmark(b, func(b *testing.B, table *Table) {
		for b.Loop() {
			if err := table.Write(io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	benchmark(b, func(b *testing.B, table *Table) {
		path, data := save(b, table)
		for b.Loop() {
			if _, err := Read(path); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(data))/1e6, "MB/file")
	})
}
