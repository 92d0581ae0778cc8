package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/parquet-go/parquet-go"
)

// A fileRow is a post as the file holds it. An optional field is null when it has its zero value.
type fileRow struct {
	Time     int64     `parquet:"time,optional,timestamp(millisecond)"`
	Fetched  int64     `parquet:"fetched,optional,timestamp(millisecond)"`
	Author   int64     `parquet:"author,optional"`
	Language string    `parquet:"language,optional,dict"`
	Repost   bool      `parquet:"repost"`
	Media    *bool     `parquet:"media,optional"`
	Likes    *int64    `parquet:"likes,optional"`
	Views    *int64    `parquet:"views,optional"`
	Reposts  *int64    `parquet:"reposts,optional"`
	Replies  *int64    `parquet:"replies,optional"`
	Tags     []string  `parquet:"tags,list" parquet-element:",dict"`
	Samples  []string  `parquet:"samples,list" parquet-element:",dict"`
	Weights  []float64 `parquet:"weights,list"`
}

// The columns, in the order of fileRow. Reading them one at a time is several times faster than reading rows.
const (
	timeColumn = iota
	fetchedColumn
	authorColumn
	languageColumn
	repostColumn
	mediaColumn
	likesColumn
	viewsColumn
	repostsColumn
	repliesColumn
	tagsColumn
	samplesColumn
	weightsColumn
)

const millisPerSecond = 1000

// The keys of the file's metadata. Parquet's checksums cover neither page headers nor the footer, so the table has its own.
const (
	metadataKey = "xstudy"
	checksumKey = "xstudy.crc32"
)

// metadata holds what the columns cannot: the origin, the order of names, and names that no row uses.
type metadata struct {
	Origin    Origin       `json:"origin"`
	Rows      int          `json:"rows"`
	Languages []string     `json:"languages"`
	Tags      []string     `json:"tags"`
	Samples   []sampleSize `json:"samples"`
	Body      digest       `json:"body"`
}

// A digest sums up the bytes written to it: those of the file up to the end of its last row group.
type digest struct {
	Bytes int64  `json:"bytes"`
	CRC32 uint32 `json:"crc32"`
}

func (d *digest) Write(p []byte) (int, error) {
	d.Bytes += int64(len(p))
	d.CRC32 = crc32.Update(d.CRC32, crc32.IEEETable, p)
	return len(p), nil
}

type sampleSize struct {
	Name  string `json:"name"`
	Posts int    `json:"posts"`
}

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

func (t *Table) writeMetadata(w *parquet.GenericWriter[fileRow], body digest) error {
	meta := metadata{Origin: t.Origin, Rows: len(t.Rows), Languages: t.Languages, Tags: t.Tags, Body: body}
	for _, sample := range t.Samples {
		meta.Samples = append(meta.Samples, sampleSize{sample.Name, len(sample.Members)})
	}
	text, err := json.Marshal(meta)
	if err != nil {
		return err
	}
	w.SetKeyValueMetadata(metadataKey, string(text))
	w.SetKeyValueMetadata(checksumKey, checksum(string(text)))
	return nil
}

func readMetadata(file *parquet.File) (meta metadata, err error) {
	text, _ := file.Lookup(metadataKey)
	if sum, _ := file.Lookup(checksumKey); sum != checksum(text) {
		return meta, errors.New("its metadata is missing or changed")
	}
	err = json.Unmarshal([]byte(text), &meta)
	return meta, err
}
