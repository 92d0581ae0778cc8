package history

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A folder is the history's directory. Beside the months' tables it has a cache, which saves decoding pages again.
type folder string

const (
	cacheDir  = "cache"
	indexFile = cacheDir + "/index"
)

func monthName(first calendar.Day) string { return first.Time().Format("2006-01") }

func tableFile(first calendar.Day) string    { return monthName(first) + ".parquet" }
func contentFile(first calendar.Day) string  { return cacheDir + "/" + monthName(first) + ".posts" }
func accountsFile(first calendar.Day) string { return cacheDir + "/" + monthName(first) + ".accounts" }
func outlineFile(digest string) string       { return cacheDir + "/" + digest + ".times" }

func monthFiles(first calendar.Day) []string {
	return []string{tableFile(first), contentFile(first), accountsFile(first)}
}

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// write does not sync: every file has a checksum, and one that a power cut spoils is made again.
func (f folder) write(name string, write func(io.Writer) error) error {
	return store.Disk{Volatile: true}.Stream(f.path(name), store.PrivateFile, func(w io.Writer) (int64, error) {
		return 0, write(w)
	})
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
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		return nil, err
	}
	end := max(0, len(data)-crc32.Size)
	sum := newChecksum()
	sum.Write(data[:end])
	if end == 0 || sum.Sum32() != binary.BigEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%s is damaged", f.path(name))
	}
	var value T
	return &value, gob.NewDecoder(bytes.NewReader(data[:end])).Decode(&value)
}

// stamp changes whenever one of a month's files is written or removed.
func (f folder) stamp(first calendar.Day) string {
	var stamp strings.Builder
	for _, name := range monthFiles(first) {
		stamp.WriteString(stampOf(os.Stat(f.path(name))))
	}
	return stamp.String()
}

// noFiles is the stamp of a month without a reading, which keeps no files.
const noFiles = ""

func stampOf(info fs.FileInfo, err error) string {
	if err != nil {
		return noFiles
	}
	return fmt.Sprintf("%d-%d ", info.Size(), info.ModTime().UnixNano())
}

// prune removes every file but those to keep, so that nothing outlives the pages that it came from.
func (f folder) prune(keep map[string]bool) error {
	root, err := os.OpenRoot(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || keep[name] {
			return err
		}
		return root.Remove(name)
	})
}
