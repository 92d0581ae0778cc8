package sheet

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"xstudy/classify/keyword"
	"xstudy/queries/hint"
)

var tags = []string{"cost", "flag-name"}

func littleEndian(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(utf8BOM + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestWrite(t *testing.T) {
	out, err := Extend(nil, []string{"cost", "Text", "007", "oct-7"}, []Entry{
		{2102000000000000001, "two\nlines, \"quoted\"\x1b[2J\u202e"},
		{2, " \t\r=1+1"},
		{3, "\x00@you"},
		{4, "a;=1"},
	})
	want := utf8BOM + "post,text,cost,tag:Text,tag:007,tag:oct-7\r\n" +
		"p2102000000000000001,\"two lines, \"\"quoted\"\"[2J\",,,,\r\np2,'=1+1,,,,\r\np3,'@you,,,,\r\np4,a; =1,,,,\r\n"
	if err != nil || string(out) != want {
		t.Errorf("got %q, %v\nwant %q", string(out), err, want)
	}
}

func TestWrittenSheetReadsBack(t *testing.T) {
	tags := []string{"post", "text", "a_b", "a-b", "2026", "コスト"}
	pieces := []string{`"`, ",", ";", "\n", "\r", "\t", "=", "p7", "post", "é", "\xff", " ", "yes"}
	random := rand.New(rand.NewPCG(1, 2))
	entries := []Entry{{1<<64 - 1, strings.Repeat("語", 40_000)}}
	for id := range uint64(300) {
		text := ""
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		entries = append(entries, Entry{1<<64 - 2 - id, text})
	}
	blank, err := Extend(nil, tags, entries)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Parse(blank, tags); err != nil || got.Marked || len(got.Posts) != len(entries) {
		t.Fatalf("a blank sheet gave %+v, %v", got, err)
	}
	rows, err := csv.NewReader(bytes.NewReader(blank)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if len(rows[1][1]) > 32_767 {
		t.Errorf("a cell of %d bytes is more than Excel holds", len(rows[1][1]))
	}
	want := make([]Answer, len(entries))
	for i, entry := range entries {
		answer := &want[len(want)-1-i]
		answer.ID = entry.ID
		for tag := range tags {
			set, word := &answer.No, "n"
			if random.IntN(2) == 0 {
				set, word = &answer.Yes, "y"
			}
			set.Add(tag)
			rows[i+1][tag+2] = word
		}
	}
	for _, separator := range ",;\t" {
		var saved bytes.Buffer
		out := csv.NewWriter(&saved)
		out.Comma = separator
		if err := out.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		if got, err := Parse(saved.Bytes(), tags); err != nil || !reflect.DeepEqual(got.Answers, want) {
			t.Errorf("with %q the answers came back changed (error: %v)", separator, err)
		}
	}
}

func TestParseHoweverSaved(t *testing.T) {
	const plain = "post,text,cost,flag-name\np1,a,yes,no\np2,b,no,\np3,c,,\n"
	want := Sheet{Marked: true, Answers: []Answer{{1, keyword.Set{1}, keyword.Set{2}}, {2, keyword.Set{}, keyword.Set{1}}}}
	for name, data := range map[string]string{
		"plain":        plain,
		"BOM and CRLF": utf8BOM + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16 tabs":  littleEndian(strings.ReplaceAll(plain, ",", "\t")),
		"German":       "sep=;\npost;text;cost;flag-name\np1;caf\xe9, ja;WAHR;FALSCH\np2;b;0,00;\n",
		"title rows":   "Labels, post by post\n\n,,,\n" + plain + ",,,\nTotal,,1,0\n",
		"reordered":    " Flag Name ,notes,COST,Post\n,hm,-,P2\nN,,✓,p1\n",
		"numbers":      "post,text,cost,flag-name\np1,a,1.0,０\np2,b,0.00E+00\n",
		"joined":       plain + "post,text,cost,flag-name\np1,a,x,\n",
		"line in cell": "post,text,cost,flag-name\np1,\"a\nb\",y,n\np2,5\" disk,n,\n",
	} {
		got, err := Parse([]byte(data), tags)
		got.Posts = nil
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestLeftOutWithANote(t *testing.T) {
	for _, c := range []struct {
		data, note string
		want       []Answer
	}{
		{"post,text,cost,flag-name\np1,a,x,y\np2,b,,y\n", `"cost"`, []Answer{{ID: 1, Yes: keyword.Set{2}}, {ID: 2, Yes: keyword.Set{2}}}},
		{"post,text,cost\np1,a,x\np2,b,\n", `"cost"`, nil},
		{"post,text,renamed\np1,a,no\n", "column 3", nil},
	} {
		got, err := Parse([]byte(c.data), tags)
		if err != nil || !got.Marked || !reflect.DeepEqual(got.Answers, c.want) || len(got.Notes) != 1 || !strings.Contains(got.Notes[0], c.note) {
			t.Errorf("%q: got %+v, %v", c.data, got, err)
		}
	}
}

func TestBadCellIsNamedAndPassedOver(t *testing.T) {
	const start = "post,text,cost\np9,a,no\n"
	for rows, want := range map[string]string{
		"\np2,\"secret\nb\",maybe\n": `row 4, column "cost": the answer is neither`,
		"p1,a,secret,y\n":            `row 3, column "cost"`,
		"p1,secret,y\np1,secret,n\n": `row 4, column "cost": the same post has both`,
		"2.102E+18,secret,y\n":       `row 3, column "post": the post's key`,
		"2102000000000000000,,y\n":   `row 3, column "post"`,
		",secret,y\n":                `row 3, column "post"`,
	} {
		got, err := Parse([]byte(start+rows), tags)
		notes := strings.Join(got.Notes, "\n")
		if err != nil || !strings.Contains(notes, want) || strings.Contains(notes, "secret") {
			t.Errorf("%q: got %q, %v, want %q and no text", rows, notes, err, want)
		}
		if !reflect.DeepEqual(got.Answers, []Answer{{ID: 9, No: keyword.Set{1}}}) {
			t.Errorf("%q: got the answers %v", rows, got.Answers)
		}
	}
}

func TestUnreadableSheet(t *testing.T) {
	for data, want := range map[string]string{
		"post,text,cost\np1,\"secret,y\np2,b,n\n": `row 2, column "text": a quote is never closed`,
		"p1,secret,y\n": "no header row",
		"PK\x03\x04":    "no header row",
	} {
		_, err := Parse([]byte(data), tags)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %q and no text", data, err, want)
		}
	}
}

func TestExtendKeepsWhatWasEntered(t *testing.T) {
	const saved = "My labels\nCost;post;text\nja;p1;caf\xe9;unsure\nmaybe;p7;=gone\n"
	const want = utf8BOM + "My labels\r\nCost;post;text;;flag-name\r\n" +
		"ja;p1;café;unsure;\r\nmaybe;p7;'=gone;;\r\n;p2;new;;\r\n"
	got, err := Extend([]byte(saved), tags, []Entry{{1, "café"}, {2, "new"}})
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestWithout(t *testing.T) {
	const before, after = "Title\r\npost;text;old\r\np2;\"a\nb\";y\r\n\r\np1;é;?\r\n\r\np2;c;n", "Title\r\npost;text;old\r\n\r\np1;é;?\r\n\r\n"
	two := func(id uint64) bool { return id == 2 }
	for name, save := range map[string]func(string) string{
		"BOM":    func(s string) string { return utf8BOM + s },
		"UTF-16": littleEndian,
		"legacy": strings.NewReplacer("é", "\xe9", "\r\n", "\r").Replace,
	} {
		if got, dropped, err := Without([]byte(save(before)), two); err != nil || dropped != 2 || string(got) != save(after) {
			t.Errorf("%s: got %q, %d, %v", name, got, dropped, err)
		}
	}
	if _, _, err := Without([]byte("post,text\n2E+18,words\n"), two); err == nil {
		t.Error("a row without its key was passed over")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("post,text,cost\np1,\"a\",y\r\n\np2,b,n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Parse(data, tags); err != nil && hint.Of(err) == "" {
			t.Errorf("no mend for %v", err)
		}
		if out, dropped, err := Without(data, func(uint64) bool { return true }); err == nil && dropped > 0 && bytes.Equal(out, data) {
			t.Error("rows were counted as dropped and kept")
		}
	})
}
