package history

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash"
	"hash/crc32"
	"io"

	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Beside the months' tables lies a cache, which saves decoding pages again.
const (
	cacheDir  = "cache/"
	indexFile = cacheDir + "index"
)

func monthName(first calendar.Day) string { return first.Time().Format("2006-01") }

func tableFile(first calendar.Day) string    { return monthName(first) + ".parquet" }
func contentFile(first calendar.Day) string  { return cacheDir + monthName(first) + ".posts" }
func accountsFile(first calendar.Day) string { return cacheDir + monthName(first) + ".accounts" }
func outlineFile(digest string) string       { return cacheDir + digest + ".times" }

func monthFiles(first calendar.Day) []string {
	return []string{tableFile(first), contentFile(first), accountsFile(first)}
}

// monthStamp changes whenever one of a month's files is written or removed. It is empty for a month without files.
func monthStamp(f folder, first calendar.Day) string {
	return f.stamp(tableFile(first)) + f.stamp(contentFile(first)) + f.stamp(accountsFile(first))
}

func loadTable(f folder, first calendar.Day) (*table.Table, error) {
	data, err := f.read(tableFile(first))
	if err != nil {
		return nil, err
	}
	return table.Decode(data)
}

// newChecksum starts from the release, so that no release takes another's cache for its own.
func newChecksum() hash.Hash32 {
	sum := crc32.NewIEEE()
	sum.Write([]byte(store.Version))
	return sum
}

// save writes a cache file: a value, and then its checksum.
func save[T any](f folder, name string, value *T) error {
	return f.write(name, func(w io.Writer) error {
		sum := newChecksum()
		if err := gob.NewEncoder(io.MultiWriter(w, sum)).Encode(value); err != nil {
			return err
		}
		return binary.Write(w, binary.BigEndian, sum.Sum32())
	})
}

func load[T any](f folder, name string) (*T, error) {
	data, err := f.read(name)
	if err != nil {
		return nil, err
	}
	end := max(0, len(data)-crc32.Size)
	sum := newChecksum()
	sum.Write(data[:end])
	if end == 0 || sum.Sum32() != binary.BigEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("the history's file %s is damaged", name)
	}
	var value T
	return &value, gob.NewDecoder(bytes.NewReader(data[:end])).Decode(&value)
}
