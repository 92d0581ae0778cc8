package store

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ReadLog returns the run's attempts, each of a sample that the run lists.
// A torn last line, which a crash can leave, is passed over.
func (r *Run) ReadLog() (Attempts, error) {
	data, err := os.ReadFile(r.Path(LogFile))
	if err != nil {
		return nil, damaged(r.Dir, err)
	}
	data = bytes.TrimRight(data, "\r\n\x00 ")
	attempts := make(Attempts, 0, bytes.Count(data, []byte(`"event":"`+Settled)))
	index := make(map[int]int, cap(attempts))
	var attempt Attempt
	number := 0
	for line := range bytes.Lines(data) {
		number++
		attempt = Attempt{}
		err := json.Unmarshal(line, &attempt)
		if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		if err == nil {
			err = r.checkOwn(&attempt)
		}
		if err != nil {
			return nil, damaged(fmt.Sprintf("line %d of %s", number, r.Path(LogFile)), err)
		}
		if at, seen := index[attempt.N]; seen {
			attempts[at] = attempt
			continue
		}
		index[attempt.N] = len(attempts)
		attempts = append(attempts, attempt)
	}
	return attempts, nil
}

// checkOwn refuses an attempt that points outside the run.
func (r *Run) checkOwn(attempt *Attempt) error {
	switch {
	case attempt.File != "" && !strings.HasPrefix(filepath.Clean(attempt.File), RawDir+string(filepath.Separator)):
		return errors.New("it names a file outside the run's raw folder")
	case r.Outcome(attempt.Sample) == nil:
		return errors.New("it names a sample that " + ManifestFile + " does not list")
	}
	return nil
}

// WriteLog replaces the log with one line for each attempt, numbered in order.
func (r *Run) WriteLog(attempts Attempts) error {
	var lines []byte
	for i := range attempts {
		attempts[i].N = i + 1
		line, err := json.Marshal(&attempts[i])
		if err != nil {
			return err
		}
		lines = append(lines, line...)
		lines = append(lines, '\n')
	}
	return r.WriteFile(LogFile, lines)
}

// A Log appends to a run's request log, and keeps the study's record of spend ahead of it.
// It is safe for concurrent use.
type Log struct {
	disk  Disk
	mu    sync.Mutex
	file  *os.File
	last  int
	meter *meter
	// broken keeps further lines from being joined to one that a full disk cut short.
	broken error
}

// OpenLog starts the log afresh from the attempts so far, which drops any torn line, and opens it for more.
func (r *Run) OpenLog(attempts Attempts) (*Log, error) {
	if err := r.WriteLog(attempts); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(r.Path(LogFile), os.O_WRONLY|os.O_APPEND, PrivateFile)
	if err != nil {
		return nil, unwritable(r.Path(LogFile), err)
	}
	return &Log{disk: r.Disk, file: file, last: len(attempts), meter: newMeter(r, attempts)}, nil
}

// Append writes a line and syncs it. An attempt without a number is given the next one.
func (l *Log) Append(attempt *Attempt) error {
	if err := l.write(attempt); err != nil {
		return err
	}
	if err := l.disk.sync(l.file); err != nil {
		return unwritable(l.file.Name(), err)
	}
	return nil
}

func (l *Log) write(attempt *Attempt) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.broken != nil {
		return l.broken
	}
	if attempt.N == 0 {
		l.last++
		attempt.N = l.last
	}
	line, err := json.Marshal(attempt)
	if err != nil {
		return err
	}
	if _, err := l.file.Write(append(line, '\n')); err != nil {
		l.broken = unwritable(l.file.Name(), err)
		return l.broken
	}
	l.broken = l.meter.count(attempt)
	return l.broken
}

// Close releases the file, and settles the record of spend.
func (l *Log) Close() error {
	return errors.Join(l.file.Close(), l.meter.run.RecordSpend(l.meter.spent, Settled))
}
