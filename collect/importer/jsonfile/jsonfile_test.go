package jsonfile_test

import (
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"xstudy/collect/importer/jsonfile"
	"xstudy/collect/importer/record"
	"xstudy/collect/post"
)

// madeUp returns a post that quotes another, with brackets and quotes in its text.
// One with an odd id has every field of the service's, and one with an even id is read as a record.
func madeUp(id int) string {
	rest := strings.Repeat(`"lang":"en","viewCount":9,"retweetCount":0,"replyCount":0,`, id%2)
	return fmt.Sprintf(`{"id":"%d","text":"secret }] \"{[ é %d","createdAt":"Mon Aug 10 12:00:00 +0000 2026",`+
		`"likeCount":1,`+rest+
		`"author":{"id":"7","userName":"secret"},"quoted_tweet":{"id":"999999","text":"secret","createdAt":1786363200}}`, id, id)
}

var placeholder = regexp.MustCompile(`@\d+`)

// expand replaces each @N with the post of that id.
func expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		id, _ := strconv.Atoi(name[1:])
		return madeUp(id)
	})
}

func quoted(text string) string {
	out, _ := jsontext.AppendQuote(nil, expand(text))
	return string(out)
}

func pretty(text string) string {
	out := jsontext.Value(expand(text))
	if err := out.Indent(jsontext.WithIndent("  ")); err != nil {
		panic(err)
	}
	return out.String() + "\n"
}

type report struct {
	record.Report
	EmptyPages int
}

var options = record.Options{Now: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)}

// read returns the ids in a text, with a bar between lists, and checks what holds for every text.
func read(t testing.TB, content string) (string, report, error) {
	t.Helper()
	var ids []string
	var list uint64
	table := record.NewTable(options, func(p post.Post) error {
		if p.List < max(list, 1) {
			t.Errorf("list %d follows list %d", p.List, list)
		}
		if list > 0 && p.List != list {
			ids = append(ids, "|")
		}
		ids = append(ids, strconv.FormatUint(p.ID, 10))
		list = p.List
		return nil
	})
	empty, err := jsonfile.File{Text: strings.NewReader(content), Options: options}.Read(t.Context(), table.Add)
	found, closeErr := table.Close()
	err = cmp.Or(err, closeErr)
	if said := fmt.Sprint(found.Problems, err); strings.Contains(said, "secret") {
		t.Errorf("the file is quoted in %s", said)
	}
	return strings.Join(ids, " "), report{found, empty}, err
}

func TestSoundFiles(t *testing.T) {
	const page = `{"tweets":[@1,@2],"has_next_page":true}`
	for name, c := range map[string]struct {
		content, ids string
		empty        int
	}{
		"page":                 {expand(page), "1 2", 0},
		"timeline":             {expand(`{"data":{"pin_tweet":@9,"tweets":[@1]},"has_next_page":false}`), "1", 0},
		"timeline's data":      {expand(`{"pin_tweet":@9,"tweets":[@1]}`), "1", 0},
		"lines":                {expand("@1\n\n@2\r\nnull\n@3"), "1 2 3", 0},
		"run together":         {expand("@1@2 @3,\n@4,"), "1 2 3 4", 0},
		"posts and a page":     {expand("@5\n@6\n" + page + "\n@7"), "5 6 | 1 2 | 7", 0},
		"arrays":               {expand("[@1,@2][[@3],[@4]]"), "1 2 | 3 | 4", 0},
		"one post a line":      {expand("{\"tweets\":[\n@1,\n@2\n]}"), "1 2", 0},
		"appended pretty":      {pretty(page) + pretty(`[@3]`), "1 2 | 3", 0},
		"own keys":             {expand(`{"tweets":[@1],"top":[@2],"by id":{"3":@3,"4":@4}}`), "1 | 2 | 3 4", 0},
		"pages under tweets":   {expand(`{"tweets":[` + page + `,` + page + `],"has_next_page":false}`), "1 2 | 1 2", 0},
		"tool result":          {`{"content":[{"type":"text","text":` + quoted(page) + `}],"isError":false}`, "1 2", 0},
		"encoded twice":        {quoted(`[@1]`), "1", 0},
		"v2 accounts":          {expand(`{"data":[{"id":"7","username":"a","created_at":"2020-01-01"}],"includes":{"tweets":[@9]}}`), "", 0},
		"filler":               {expand(`[@1,{"type":"mock_tweet","id":-1,"text":"a"},{"id":"","text":""},{"noResults":true},null]`), "1", 0},
		"call log":             {`[{"path":"/search","status":200},{"path":"/search","error":"timeout"}]`, "", 0},
		"empty pages":          {`{"tweets":[],"has_next_page":false} {"tweets":[]} {"meta":{"result_count":0}}`, "", 3},
		"Python's NaN":         {strings.Replace(expand("[@1,@2]"), `"likeCount":1`, `"likeCount": NaN`, 1), "1 2", 0},
		"a script's end":       {expand("[@1];\n"), "1", 0},
		"an ad and a pin":      {expand(`[{"promotedMetadata":{},"r":@8},{"type":"TimelinePinEntry","entry":@9},@1]`), "1", 0},
		"a wrapper's own text": {expand(`{"text":"query","date":"2026-08-11","results":[@1,@2]}`), "1 2", 0},
		"columns": {`{"id":{"0":1,"1":2},"text":{"0":"a","1":"b"},"createdAt":{"0":1786363200000,"1":1786363200000},` +
			`"likeCount":{"0":3,"1":4}}`, "1 2", 0},
		"trailing comma":   {expand("[@1,@2,\n]\n[@3 ,]"), "1 2 | 3", 0},
		"fenced":           {expand("```json\n[@1]\n```\n"), "1", 0},
		"joined with BOMs": {expand("\ufeff@1\n\ufeff@2\n"), "1 2", 0},
	} {
		ids, report, err := read(t, c.content)
		if err != nil || ids != c.ids || report.ProblemCount > 0 || report.EmptyPages != c.empty {
			t.Errorf("%s: got %q, %+v, %v; want %q", name, ids, report, err, c.ids)
		}
	}
}

// Sound JSON gives all its posts and no problem, however it is nested and spaced.
func TestRandomLayouts(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	blank := func() string { return []string{"", "", " ", "\n", "\r\n", "\n  ", "\n\n\t"}[r.IntN(7)] }
	for range 1000 {
		var want []string
		var value func(depth int) string
		value = func(depth int) string {
			if depth == 0 {
				want = append(want, strconv.Itoa(len(want)+1))
				return blank() + strings.ReplaceAll(madeUp(len(want)), `,"`, ","+blank()+`"`) + blank()
			}
			a, b := value(r.IntN(depth)), value(r.IntN(depth))
			shapes := []string{`[%s,%s]`, `{"a":%s,"b":%s}`, `{"tweets":[%s,%s],"has_next_page":true}`, `{"data":[%s,%s],"meta":{}}`}
			return blank() + fmt.Sprintf(shapes[r.IntN(len(shapes))], a, b) + blank()
		}
		content := value(r.IntN(4)) + value(r.IntN(2)) + value(r.IntN(4))
		if ids, report, err := read(t, content); err != nil || unlisted(ids) != strings.Join(want, " ") || report.ProblemCount > 0 {
			t.Fatalf("%s\ngot %q, %+v, %v", content, ids, report, err)
		}
	}
}
