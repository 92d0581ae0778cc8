package main

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/xuri/excelize/v2"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
)

// The files that people might have saved the same posts as.
const (
	csvFile      = "posts.csv"
	parquetFile  = "posts.parquet"
	linesFile    = "posts.jsonl"
	zipFile      = "posts.zip"
	workbookFile = "posts.xlsx"
)

const flatten = `CREATE TEMPORARY TABLE flat AS
SELECT DISTINCT ON (tweet.id) tweet.id, tweet.createdAt AS created_at, tweet.author.id AS author_id, tweet.lang,
    tweet.text, tweet.likeCount AS likes, tweet.viewCount AS views, tweet.retweetCount AS retweets,
    tweet.replyCount AS replies
FROM tweets ORDER BY tweet.id DESC;
`

// saved keeps a folder with a workspace's posts as flat records, in each of the named files. csvFile must be one.
func (b *bench) saved(from workspace, files ...string) (string, error) {
	folder, err := b.keep(filepath.Base(from.Dir)+"-saved", func(to workspace) error {
		if err := os.MkdirAll(to.Dir, 0o700); err != nil {
			return err
		}
		statements := flatten
		for _, name := range files {
			statements += fmt.Sprintf("COPY flat TO '%s';\n", filepath.Join(to.Dir, name))
		}
		_, err := output(b.sql(from, statements))
		return err
	})
	return folder.Dir, err
}

// savedEveryWay is saved for a topic's window, in every container.
func (b *bench) savedEveryWay(query string) (string, error) {
	w, err := b.window(query)
	if err != nil {
		return "", err
	}
	dir, err := b.saved(w, csvFile, parquetFile, linesFile)
	if err != nil || pipeline.Exists(filepath.Join(dir, workbookFile)) {
		return dir, err
	}
	if err := writeZip(dir); err != nil {
		return "", err
	}
	return dir, writeWorkbook(dir)
}

func writeZip(dir string) error {
	records, err := os.ReadFile(filepath.Join(dir, csvFile))
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, zipFile))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	entry, err := archive.Create(csvFile)
	if err == nil {
		_, err = entry.Write(records)
	}
	return errors.Join(err, archive.Close(), file.Close())
}

func writeWorkbook(dir string) error {
	file, err := os.Open(filepath.Join(dir, csvFile))
	if err != nil {
		return err
	}
	defer file.Close()
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter("Sheet1")
	if err != nil {
		return err
	}
	records := csv.NewReader(file)
	for row := 1; ; row++ {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		var cells []any
		for _, field := range record {
			cells = append(cells, field)
		}
		if err := sheet.SetRow(fmt.Sprint("A", row), cells); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.SaveAs(filepath.Join(dir, workbookFile))
}

// importing is the job of importing a path into an empty study. It fails unless it finds the posts that DuckDB did.
func (b *bench) importing(path string, found *figures) job {
	return func() (cost, error) {
		w, err := b.empty(studyFile(windowDays, eightTags, english))
		if err != nil {
			return cost{}, err
		}
		defer os.RemoveAll(w.Dir)
		took, out, err := timed(b.command(w, "import", "--json", studyName, english+"="+path))
		if err != nil {
			return took, err
		}
		var imported struct {
			Posts int `json:"posts"`
		}
		if err := json.Unmarshal(out, &imported); err != nil {
			return took, err
		}
		return took, agree(imported.Posts, found.Posts)
	}
}

// An export is one topic's posts, as pages and as files, with DuckDB's figures for them.
type export struct {
	pages workspace
	files string
	found figures
}

func (b *bench) export(query string) (*export, error) {
	pages, err := b.window(query)
	if err != nil {
		return nil, err
	}
	files, err := b.savedEveryWay(query)
	if err != nil {
		return nil, err
	}
	e := &export{pages: pages, files: files}
	_, err = b.duck(pages, &e.found)()
	return e, err
}

func (b *bench) importRows() error {
	small, err := b.export(tenth)
	if err != nil {
		return err
	}
	large, err := b.export(english)
	if err != nil {
		return err
	}
	if err := b.csvRows(large); err != nil {
		return err
	}
	row := func(name string, path func(*export) string) error {
		return b.scaling("`import` of "+name,
			sized{b.importing(path(small), &small.found), path(small)},
			sized{b.importing(path(large), &large.found), path(large)})
	}
	for _, name := range []string{linesFile, parquetFile, zipFile, workbookFile} {
		if err := row("`"+name+"`", func(e *export) string { return filepath.Join(e.files, name) }); err != nil {
			return err
		}
	}
	return row("the service's pages", func(e *export) string {
		return filepath.Join(e.pages.Data(studyName), e.pages.RunIDs(studyName)[0], "raw")
	})
}

func (b *bench) csvRows(e *export) error {
	history, err := b.history(historyDays)
	if err != nil {
		return err
	}
	files, err := b.saved(history, csvFile)
	if err != nil {
		return err
	}
	tenfold := filepath.Join(files, csvFile)
	var tenfoldFound figures
	counted, err := output(b.sql(e.pages, fmt.Sprintf("SELECT count(*) FROM '%s';", tenfold)))
	if err != nil {
		return err
	}
	if _, err := fmt.Sscan(string(counted), &tenfoldFound.Posts); err != nil {
		return err
	}
	took, err := b.race(
		b.duck(e.pages, &e.found),
		b.importing(filepath.Join(e.files, csvFile), &e.found),
		b.importing(tenfold, &tenfoldFound),
	)
	if err != nil {
		return err
	}
	name := func(f figures) string { return fmt.Sprintf("`import` of a CSV of %s posts", report.Count(f.Posts)) }
	target{faster: 1, other: "DuckDB's job on their pages", mib: 200}.print(name(e.found), took[1], took[0])
	target{slower: 11, other: "the one above"}.print(name(tenfoldFound), took[2], took[1])
	return nil
}
