package table

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/parquet-go/parquet-go"
)

// The keys of the file's metadata. Parquet's checksums cover neither page headers nor the footer, so the table has
// its own.
const (
	metadataKey = "xstudy"
	checksumKey = "xstudy.crc32"
)

// metadata holds what the columns cannot: the origin, the samples' days, and every name in its order.
type metadata struct {
	Origin    Origin         `json:"origin"`
	Rows      int            `json:"rows"`
	Keyed     bool           `json:"keyed,omitzero"`
	Languages []string       `json:"languages,omitempty"`
	Tags      []string       `json:"tags,omitempty"`
	Samples   []storedSample `json:"samples,omitempty"`
	Body      digest         `json:"body"`
}

type storedSample struct {
	Sample
	Posts int `json:"posts"`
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

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

func (t *Table) writeMetadata(w *parquet.GenericWriter[any], body digest) error {
	meta := metadata{
		Origin: t.Origin, Rows: len(t.Rows), Keyed: t.Keys != nil, Languages: t.Languages, Tags: t.Tags, Body: body,
	}
	for _, sample := range t.Samples {
		meta.Samples = append(meta.Samples, storedSample{sample, len(sample.Members)})
	}
	text, err := json.Marshal(meta, json.Deterministic(true))
	if err != nil {
		return err
	}
	w.SetKeyValueMetadata(metadataKey, string(text))
	w.SetKeyValueMetadata(checksumKey, checksum(string(text)))
	return nil
}

func readMetadata(file *parquet.File) (*metadata, error) {
	text, _ := file.Lookup(metadataKey)
	sum, _ := file.Lookup(checksumKey)
	if sum != checksum(text) {
		return nil, errors.New("its metadata is missing or changed")
	}
	var meta metadata
	return &meta, json.Unmarshal([]byte(text), &meta)
}
