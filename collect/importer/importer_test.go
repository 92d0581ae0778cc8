package importer_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"xstudy/collect/importer"
	"xstudy/collect/importer/record"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

var now = time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

var study = must(queries.Parse("test.toml", []byte(`name = "test"
question = "What?"
search = [{name = "all", query = "tea", latest_pages = 1}]`)))

// files are contents by their names.
type files map[string]string

// request asks for a folder of files, or for the file itself if there is one.
func request(t testing.TB, saved files) importer.Request {
	t.Helper()
	dir := t.TempDir()
	path := dir
	for name, content := range saved {
		check(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		if len(saved) == 1 {
			path = filepath.Join(dir, name)
		}
	}
	return importer.Request{Study: study, Inputs: []importer.Input{{Path: path}}, Now: now}
}

// imported returns the posts that an import stored, without their lists.
func imported(t testing.TB, saved files) ([]post.Post, *importer.Result, error) {
	t.Helper()
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	defer must(ws.Lock(study.Name))()
	result, err := importer.Import(t.Context(), ws, request(t, saved))
	if err != nil {
		return nil, nil, err
	}
	var posts []post.Post
	for _, page := range must(filepath.Glob(filepath.Join(result.Run.Dir, "raw", "*", "*.json"))) {
		for _, p := range must(post.DecodePage(must(os.ReadFile(page)))).Posts {
			p.List = 0
			posts = append(posts, p)
		}
	}
	return posts, result, nil
}

// A flat is a post as a script saves it.
type flat struct {
	User  string    `json:"user" parquet:"user"`
	Date  time.Time `json:"date" parquet:"date,timestamp(microsecond)"`
	Text  string    `json:"text" parquet:"text"`
	Likes float64   `json:"likes" parquet:"likes"`
}

var flats = []flat{
	{"ann", time.Date(2026, 9, 21, 23, 30, 0, 0, time.UTC), "one line,\nthen \"two\"; café 日本語", 0},
	{"bo", time.Date(2026, 9, 3, 1, 2, 3, 0, time.UTC), "=1+1", 1234},
}

func delimited(separator rune) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = separator
	rows := [][]string{{"user", "date", "text", "likes"}}
	for _, f := range flats {
		rows = append(rows, []string{f.User, f.Date.Format(time.DateTime), f.Text, fmt.Sprint(f.Likes)})
	}
	check(w.WriteAll(rows))
	return out.String()
}

// workbook has a sheet of notes, and then the posts below a title and beside an empty column.
func workbook(from1904 bool) string {
	book := excelize.NewFile()
	check(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	check(book.SetCellValue("Sheet1", "A1", "Notes on this export"))
	must(book.NewSheet("Posts"))
	check(book.SetSheetRow("Posts", "A1", &[]string{"Exported", "2026-10-01"}))
	check(book.SetSheetRow("Posts", "B3", &[]string{"User", "Date", "Text", "Likes"}))
	for i, f := range flats {
		check(book.SetSheetRow("Posts", fmt.Sprint("B", 4+2*i), &[]any{f.User, f.Date, f.Text, f.Likes}))
	}
	return must(book.WriteToBuffer()).String()
}

func asParquet() string {
	var out bytes.Buffer
	check(parquet.Write(&out, flats))
	return out.String()
}

func zipped(members files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(must(w.Create(name)).Write([]byte(members[name])))
	}
	check(w.Close())
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(w.Write([]byte(text)))
	check(w.Close())
	return out.String()
}

func containers() files {
	table := delimited(',')
	header, rows, _ := strings.Cut(table, "\n")
	return files{
		"CSV":               table,
		"TSV":               delimited('\t'),
		"semicolons":        "sep=;\r\nMy export, 2026\r\n;;;\r\n" + delimited(';') + ";;;\r\n",
		"BOM":               "\ufeff" + table,
		"UTF-16":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(delimited('\t'))),
		"old Mac":           strings.ReplaceAll(table, "\n", "\r"),
		"escaped breaks":    strings.Replace(table, ",\n", `,\n`, 1),
		"appended":          header + "\n\ufeff" + header + "\n" + rows,
		"R's row numbers":   header + "\n1," + strings.Replace(rows, "\nbo", "\n2,bo", 1),
		"JSON":              string(must(json.Marshal(flats))),
		"workbook":          workbook(false),
		"workbook of 1904":  workbook(true),
		"Parquet":           asParquet(),
		"gzip":              gzipped(table),
		"gzipped Parquet":   gzipped(asParquet()),
		"zip":               zipped(files{"a/posts.csv": table, "__MACOSX/a/._posts.csv": "\x00", "a/photo.jpg": "\xff\xd8\x00"}),
		"zip of a workbook": zipped(files{"posts.xlsx": workbook(false)}),
	}
}

func TestEveryContainerGivesTheSamePosts(t *testing.T) {
	var want []post.Post
	for _, f := range flats {
		p := post.Post{
			Time: f.Date.Unix(), Author: post.Author{Handle: f.User}, Text: f.Text,
			Likes: int64(f.Likes), Views: post.Unknown, Reposts: post.Unknown, Replies: post.Unknown,
		}
		p.ID = post.DerivedPostID(&p)
		want = append(want, p)
	}
	for name, content := range containers() {
		got, result, err := imported(t, files{"saved": content})
		if err != nil || !slices.Equal(got, want) || result.State != store.Complete {
			t.Errorf("%s: got %+v, %+v, %v", name, got, result, err)
		}
	}
}

func TestShapes(t *testing.T) {
	// Each holds one repost by ann of bo's long post, and a quoted post that is no part of the sample.
	const (
		id       = `"2102178560209847273"`
		ann      = `{"id":51,"id_str":"51","screen_name":"ann","favourites_count":5000}`
		v1Repost = `"id":2102178560209847296,"id_str":` + id + `,"full_text":"RT @bo: cu…","favorite_count":3,` +
			`"created_at":"Mon Sep 21 23:30:00 +0000 2026"`
		v1Original = `"retweeted_status":{"id_str":"9","text":"cut","extended_tweet":{"full_text":"whole"}}`
		v2Repost   = `{"id":` + id + `,"text":"RT @bo: cu…","author_id":"51","public_metrics":{"like_count":3},` +
			`"referenced_posts":[{"type":"retweeted","id":"9"}]}`
		v2Includes = `{"users":[{"id":"51","username":"ann"}],"posts":[{"id":"9","text":"cut","note_post":{"text":"whole"}},` +
			`{"id":"2087683045585847455","text":"quoted"}]}`
		graphQL = `{"rest_id":` + id + `,"core":{"user_results":{"result":{"id":"VXNlcjo1MQ==","rest_id":"51",` +
			`"core":{"screen_name":"ann"}}}},"legacy":{` + v1Repost + `,"retweeted_status_result":{"result":{"rest_id":"9",` +
			`"legacy":{"full_text":"cut"},"note_tweet":{"note_tweet_results":{"result":{"text":"whole"}}}}}},` +
			`"quoted_status_result":{"result":{"rest_id":"2087683045585847455","legacy":{"full_text":"quoted"}}}}`
	)
	for name, saved := range map[string]files{
		"v1.1": {"a.json": `{"statuses":[{` + v1Repost + `,"user":` + ann + `,` + v1Original + `}]}`},
		"v2":   {"a.json": `{"data":[` + v2Repost + `],"includes":` + v2Includes + `}`},
		"academictwitteR": {
			"data_2102178560209847273.json": `[` + v2Repost + `]`, "users_2102178560209847273.json": v2Includes, "query": "tea",
		},
		"GraphQL": {"a.json": `{"data":{"entries":[{"content":{"cursorType":"Top"}},{"tweet_results":{"result":` +
			`{"__typename":"TweetWithVisibilityResults","tweet":` + graphQL + `}}}]}}`},
		"Zeeschuimer": {"a.ndjson": `{"id":1,"timestamp_collected":1790119800000,"data":` + graphQL + "}\n" +
			`{"id":2,"data":{"promoted":true,"rest_id":"2087683045585847455","legacy":{"full_text":"ad"}}}`},
		"X's archive": {"a.zip": zipped(files{
			"data/tweets.js":  `window.YTD.tweets.part0 = [{"tweet":{` + v1Repost + `,` + v1Original + `}}]`,
			"data/account.js": `window.YTD.account.part0 = [{"account":{"accountId":"51","username":"ann"}}]`,
			"data/like.js":    `window.YTD.like.part0 = [{"like":{"tweetId":"2087683045585847455","fullText":"liked"}}]`,
			"data/direct-messages.js": `window.YTD.direct_messages.part0 = ` +
				`[{"id":"2087683045585847455","text":"private","createdAt":"2026-08-12T23:30:00Z"}]`,
		})},
	} {
		want := post.Post{
			ID: 2102178560209847273, Time: flats[0].Date.Unix(), Author: post.Author{ID: 51, Handle: "ann"}, Text: "whole",
			Likes: 3, Views: -1, Reposts: -1, Replies: -1, Repost: true, OriginalID: 9, OriginalAuthor: post.Author{Handle: "bo"},
		}
		got, result, err := imported(t, saved)
		if len(got) > 0 {
			want.Reply = got[0].Reply
		}
		if err != nil || !slices.Equal(got, []post.Post{want}) || result.State != store.Complete {
			t.Errorf("%s: got %+v, %+v, %v", name, got, result, err)
		}
	}
}

func TestDamagedRowsAreNamedAndTheRestKept(t *testing.T) {
	const header, good = "date,text,likes\n", "2026-09-21,fine,1\n"
	whole := gzipped(header + good + good)
	for content, want := range map[string]string{
		header + good + "2026-09-21,a secret, with a comma,1\n" + good: "saved:3: a row with more or fewer values",
		header + good + good + "2026-09-21,cut secret":                 "saved:4: a row with more or fewer values",
		header + good + good + `2026-09-21,"cut secret`:                "saved:4: a row whose quotation marks",
		header + good + "2099-01-01,secret,1\n" + good:                 "saved:3: a post that is dated in the future",
		whole[:len(whole)-3]: "saved: the compressed data is cut off",
	} {
		posts, result, err := imported(t, files{"saved": content})
		if err != nil || len(posts) != 2 || result.State != store.Partial || len(result.Problems) != 1 ||
			!strings.Contains(result.Problems[0], want) || strings.Contains(filepath.Base(result.Problems[0]), "secret") {
			t.Errorf("%q: got %d posts, %+v, %v", content, len(posts), result, err)
		}
	}
}

func TestQuotationMarksThatAreOnlyText(t *testing.T) {
	for content, want := range map[string]string{
		"date\ttext\n2026-09-21\t\"Tea\" she said\n2026-09-22\tmore\n2026-09-23\tand \"more\"\n": `"Tea" she said`,
		"date,text\n2026-09-21,a 5\" cup\n2026-09-22,\"more, too\"\n2026-09-23,last\n":           `a 5" cup`,
	} {
		if posts, _, err := imported(t, files{"saved": content}); err != nil || len(posts) != 3 || posts[0].Text != want {
			t.Errorf("%q: got %+v, %v", content, posts, err)
		}
	}
}

func TestATableWithoutAHeaderNamesNoValue(t *testing.T) {
	_, result, err := imported(t, files{"saved": "secret,2026-09-21,one two three secret\nb,2026-09-22,four five six seven\n"})
	if err != nil || result.Posts != 2 {
		t.Fatalf("got %+v, %v", result, err)
	}
	want := []record.Taken{{Field: record.Time, Columns: []string{"column 2"}}, {Field: record.Text, Columns: []string{"column 3"}}}
	if got := result.Layouts[0].Columns; fmt.Sprint(got.Taken) != fmt.Sprint(want) || strings.Contains(fmt.Sprint(got), "secret") {
		t.Errorf("got %+v", got)
	}
}

func TestAFolder(t *testing.T) {
	saved := files{
		"a.csv": delimited(','), "b.tsv": delimited('\t'), "fetch.py": "print(1, 2)\n", "~$open.xlsx": "lock",
		"log.csv":   "timestamp,message\n2026-09-21 10:00,fetched the first page\n",
		"users.csv": "id,description,created_at\n51,a few words about me,2020-01-01\n",
	}
	_, result, err := imported(t, saved)
	if err != nil || result.State != store.Complete || result.Posts != 2 || result.Duplicates != 2 ||
		len(result.Passed) != 3 || len(result.Layouts) != 1 || result.Layouts[0].Files != 2 {
		t.Errorf("got %+v, %v", result, err)
	}
	saved["undated.csv"] = "user,text\nann,words\n"
	if _, result, err = imported(t, saved); err != nil || result.State != store.Partial || len(result.Problems) != 1 {
		t.Errorf("with a table that lacks dates: got %+v, %v", result, err)
	}
	saved["twice.csv"] = "date,text,body\n2026-09-21,a,b\n"
	if _, _, err = imported(t, saved); !errors.As(err, new(*usage.Error)) {
		t.Errorf("with two columns that fit: got %v", err)
	}
}

func TestAMappedColumnMustExist(t *testing.T) {
	asked := request(t, files{"saved": delimited(',')})
	asked.Map = map[record.Field]string{record.Likes: "lieks"}
	if _, err := importer.DryRun(t.Context(), asked); err == nil || !strings.Contains(err.Error(), "lieks") {
		t.Errorf("got %v", err)
	}
}

func TestRefusalsSayHowToMend(t *testing.T) {
	for content, want := range map[string]string{
		" \r\n":                               "empty",
		"<html><p>secret</p></html>":          "HTML",
		"PK\x03\x04....":                      "damaged zip",
		"PAR1....":                            "Parquet",
		"\xd0\xcf\x11\xe0":                    ".xlsx",
		"[{'id': '1', 'text': 'secret'}]":     "json.dump",
		"\x1f\x8b":                            "gzip",
		"d\x00a\x00t\x00e\x00":                "UTF-8",
		"date,text\n2026-09-21,secret \xe9\n": "UTF-8",
		gzipped("secret words"):               "plain text",
	} {
		_, _, err := imported(t, files{"saved": content})
		if !strings.Contains(hint.Of(err), want) || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%q: got %v with the hint %q, want %s", content, err, hint.Of(err), want)
		}
	}
}

func TestLimits(t *testing.T) {
	// Gzip members join, so that these are gigabytes long.
	endless := func(start, line string) string {
		return gzipped(start) + strings.Repeat(gzipped(strings.Repeat(line, 1<<20/len(line))), 2000)
	}
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	must(w.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30}))
	check(w.Close())
	for name, content := range map[string]string{
		"broken lines":  endless("", "{\"id\":\n{x\n"),
		"broken rows":   endless("date,text\n", "a,b\n"),
		"empty rows":    endless("date,text\n", ",\n"),
		"an open quote": endless("date,text\n2026-09-21,a\n2026-09-21,\"", "words "),
		"a zip":         bomb.String(),
	} {
		_, result, err := imported(t, files{"saved": content})
		if err == nil && !strings.Contains(fmt.Sprint(result.Problems), record.ErrLimit.Error()) {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, content := range containers() {
		f.Add(content)
	}
	f.Add("id,user,text,likes\n2.1E+18,\"{'id': 1}\",b'\\xff',1.2K\nx2102178560209847273,@a,RT @b: c,\n")
	f.Fuzz(func(t *testing.T, content string) {
		posts, result, err := imported(t, files{"saved": content})
		if err != nil {
			if hint.Of(err) == "" {
				t.Errorf("%v has no hint", err)
			}
			return
		}
		if len(posts) != result.Posts+result.Duplicates {
			t.Errorf("%d posts were stored of %+v", len(posts), result)
		}
	})
}

func ExampleDryRun() {
	dir := must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "posts.csv")
	check(os.WriteFile(path, []byte("Date Created;Tweet;Number of Likes\n21.09.2026 23:30;Tea time;1.204\n"), 0o600))

	request := importer.Request{Study: study, Inputs: []importer.Input{{Path: path}}, Now: now}
	result := must(importer.DryRun(context.Background(), request))
	for _, taken := range result.Layouts[0].Columns.Taken {
		fmt.Println(taken.Field, taken.Columns)
	}
	// Output:
	// time [Date Created]
	// text [Tweet]
	// likes [Number of Likes]
}
