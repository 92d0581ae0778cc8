package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/natefinch/atomic"

	"xstudy/queries/hint"
)

// Permissions for what lies under data/, and for what may be published.
const (
	PrivateFile fs.FileMode = 0o600
	PrivateDir  fs.FileMode = 0o700
	PublicFile  fs.FileMode = 0o644
	PublicDir   fs.FileMode = 0o755
)

// A Disk writes files that appear whole or not at all. The zero Disk also syncs them, so that they outlive a power cut.
type Disk struct {
	// Volatile skips the syncs, for simulated runs that cost nothing to repeat.
	Volatile bool
}

// WriteFile replaces a file durably.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	return Disk{}.WriteFile(path, data, perm)
}

// WriteFile replaces a file, and makes its folder if need be.
func (d Disk) WriteFile(path string, data []byte, perm fs.FileMode) error {
	return d.Stream(path, perm, bytes.NewReader(data).WriteTo)
}

// Stream replaces a file with what write produces. It never edits in place, so hard links keep the old content.
func (d Disk) Stream(path string, perm fs.FileMode, write func(io.Writer) (int64, error)) error {
	if err := d.replace(path, perm, write); err != nil {
		return unwritable(path, err)
	}
	return nil
}

func (d Disk) replace(path string, perm fs.FileMode, write func(io.Writer) (int64, error)) error {
	dir := filepath.Dir(path)
	dirPerm := PrivateDir
	if perm != PrivateFile {
		dirPerm = PublicDir
	}
	if err := os.MkdirAll(dir, dirPerm); err != nil {
		return err
	}
	staged, err := d.stage(cmp.Or(privateTwin(dir), dir), perm, write)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	err = atomic.ReplaceFile(staged, path)
	if err != nil && filepath.Dir(staged) != dir {
		// data/ may be on another disk than reports/.
		err = d.copyOver(staged, path, perm)
	}
	if err != nil {
		return err
	}
	return d.syncDir(dir)
}

// privateTwin returns data/STUDY for a folder in reports/STUDY, if it exists. A report's files are written there and
// then moved, so that a kill leaves nothing half-written among what is published.
func privateTwin(dir string) string {
	for study := dir; study != filepath.Dir(study); study = filepath.Dir(study) {
		if filepath.Base(filepath.Dir(study)) != reportsDir {
			continue
		}
		twin := filepath.Join(study, "..", "..", dataDir, filepath.Base(study))
		if _, err := os.Stat(filepath.Join(twin, lockFile)); err == nil {
			return twin
		}
	}
	return ""
}

// stage writes a new file in dir under a temporary name.
func (d Disk) stage(dir string, perm fs.FileMode, write func(io.Writer) (int64, error)) (string, error) {
	file, err := os.CreateTemp(dir, tempPrefix)
	if err != nil {
		return "", err
	}
	_, err = write(file)
	err = errors.Join(err, file.Chmod(perm), d.sync(file), file.Close())
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return file.Name(), err
}

func (d Disk) copyOver(from, path string, perm fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	staged, err := d.stage(filepath.Dir(path), perm, source.WriteTo)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	return atomic.ReplaceFile(staged, path)
}

// tempPrefix starts the name of every file or folder that is still being written.
const tempPrefix = ".tmp-"

func (d Disk) sync(file *os.File) error {
	if d.Volatile {
		return nil
	}
	return file.Sync()
}

func (d Disk) syncDir(path string) error {
	if d.Volatile || runtime.GOOS == "windows" { // Windows cannot sync a folder; its rename writes through.
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func unwritable(path string, err error) error {
	return hint.With(fmt.Errorf("cannot write %s: %w", path, err),
		"check the free space and the folder's permissions, then repeat the command")
}

// IndentedJSON is the form of every JSON file that people may open.
func IndentedJSON[T any](value T) ([]byte, error) {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true))
	return append(data, '\n'), err
}

// Digest is the SHA-256 of data, in hexadecimal.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
