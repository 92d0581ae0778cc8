package history

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"xstudy/collect/store"
)

// A folder holds the history's files, by names with forward slashes. Different files may be written at once.
type folder interface {
	read(name string) ([]byte, error)
	write(name string, write func(io.Writer) error) error
	// stamp changes whenever a file is written. It is empty for a file that is not there.
	stamp(name string) string
	// prune removes every file but those to keep, so that nothing outlives the pages that it came from.
	prune(keep map[string]bool) error
}

// A diskFolder is the path of a directory.
type diskFolder string

func folderOf(ws store.Workspace, study string) diskFolder {
	return diskFolder(filepath.Join(ws.Data(study), Folder))
}

func (f diskFolder) path(name string) string {
	return filepath.Join(string(f), filepath.FromSlash(name))
}

func (f diskFolder) read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

// write does not sync: every file has a checksum, and one that a power cut spoils is made again.
func (f diskFolder) write(name string, write func(io.Writer) error) error {
	return store.Disk{Volatile: true}.Stream(f.path(name), store.PrivateFile, func(w io.Writer) (int64, error) {
		return 0, write(w)
	})
}

func (f diskFolder) stamp(name string) string { return stampOf(os.Stat(f.path(name))) }

func stampOf(info fs.FileInfo, err error) string {
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d ", info.Size(), info.ModTime().UnixNano())
}

func (f diskFolder) prune(keep map[string]bool) error {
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

// A memoryFolder lasts as long as one History, and nothing else can change its files.
type memoryFolder struct {
	files sync.Map
}

func (f *memoryFolder) read(name string) ([]byte, error) {
	data, found := f.files.Load(name)
	if !found {
		return nil, fs.ErrNotExist
	}
	return data.([]byte), nil
}

func (f *memoryFolder) write(name string, write func(io.Writer) error) error {
	var data bytes.Buffer
	err := write(&data)
	f.files.Store(name, data.Bytes())
	return err
}

func (*memoryFolder) stamp(string) string { return "" }

func (*memoryFolder) prune(map[string]bool) error { return nil }
