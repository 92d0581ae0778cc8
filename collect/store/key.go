package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/queries"
)

const keyFile = "key"

// Key returns the workspace's private key, which keeps a published fingerprint from confirming a guess at an account.
// It is empty for a study that names no private account, so that such a study gives the same report anywhere.
//
// The key is made on first use and kept outside data/. If its file is lost, a run's copy restores it.
func (w Workspace) Key(study *queries.Study) (string, error) {
	if !namesPrivateAccount(study) {
		return "", nil
	}
	key, err := w.readKey()
	if key != "" || err != nil {
		return key, err
	}
	unlock, err := w.LockPrivate(keyFile)
	if err != nil {
		return "", err
	}
	defer unlock()
	// Another process may have made it while this one waited.
	key, err = w.readKey()
	if key != "" || err != nil {
		return key, err
	}
	key = w.keyOfRuns()
	if key == "" {
		key = rand.Text()
	}
	return key, w.WriteFile(w.Private(keyFile), []byte(key+"\n"), PrivateFile)
}

func (w Workspace) readKey() (string, error) {
	data, err := os.ReadFile(w.Private(keyFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(data)), err
}

// keyOfRuns returns the key of the newest run that has one.
func (w Workspace) keyOfRuns() string {
	var newest Manifest
	for _, study := range w.Studies() {
		entries, _ := w.List(study) // A study that cannot be listed has no key to give.
		for _, entry := range entries {
			if entry.Key != "" && entry.Started.After(newest.Started) {
				newest = entry.Manifest
			}
		}
	}
	return newest.Key
}

// EnsureKey gives the run a key if the study needs one and the run has none, as when an edit first names an account.
// The caller holds the study's lock.
func (r *Run) EnsureKey(study *queries.Study) error {
	if r.Key != "" || !namesPrivateAccount(study) {
		return nil
	}
	key := rand.Text()
	if ws, ok := Holding(r); ok {
		shared, err := ws.Key(study)
		if err != nil {
			return err
		}
		key = shared
	}
	r.Key = key
	return r.Save()
}

func namesPrivateAccount(study *queries.Study) bool {
	if len(study.ExcludeAuthors) > 0 {
		return true
	}
	var texts []string
	for _, search := range study.Searches {
		texts = append(texts, search.Query)
		texts = append(texts, search.Require...)
	}
	for _, tag := range study.Tags {
		texts = append(texts, tag.Keywords...)
		texts = append(texts, tag.Except...)
	}
	return slices.ContainsFunc(texts, func(text string) bool { return study.Mask(text) != text })
}

// Private locates a file in the workspace's own private folder, which holds what must outlive data/.
func (w Workspace) Private(name string) string { return filepath.Join(w.Dir, ".xstudy", name) }
