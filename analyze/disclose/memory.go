package disclose

import (
	"encoding/json/v2"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"xstudy/classify/names"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// A Memory holds the names that were ever masked in a study's text. One week's pages may show that a word is a
// person's name and the next week's not, and it must stay masked all the same. It is private.
type Memory struct {
	Format int         `json:"format"`
	Names  []names.Key `json:"names"`
	// Pending is set while reports that were written before a name was known may still show it.
	Pending bool `json:"pending,omitzero"`
}

func memoryFile(study string) string { return "masked-" + strings.ToLower(study) + ".json" }

// ReadMemory returns a study's memory, which is empty if nothing was ever masked.
func ReadMemory(ws store.Workspace, study string) (*Memory, error) {
	memory, err := store.ReadJSON[Memory](ws.Private(memoryFile(study)))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Memory{Format: store.Format}, nil
	case err != nil:
		return nil, hint.With(err, "delete the file, then run `xstudy trend %s`, which finds the names again", study)
	}
	return memory, nil
}

// Save stores a study's memory. The caller holds the study's lock.
func (m *Memory) Save(ws store.Workspace, study string) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	// Taking the lock is what makes the folder, and makes it private.
	unlock, err := ws.LockPrivate(memoryFile(study))
	if err != nil {
		return err
	}
	defer unlock()
	return ws.WriteFile(ws.Private(memoryFile(study)), data, store.PrivateFile)
}

// Remember adds the private names that some pages show in a study's text to its memory.
// The caller holds the study's lock.
func Remember(ws store.Workspace, study *queries.Study, found names.Found) error {
	memory, err := ReadMemory(ws, study.Name)
	if err != nil {
		return err
	}
	known := len(memory.Names)
	rule := names.NewRule(found, study)
	for _, candidate := range names.CandidatesOf(study) {
		if rule.Private(candidate) && !slices.Contains(memory.Names, candidate.Key) {
			memory.Names = append(memory.Names, candidate.Key)
		}
	}
	if len(memory.Names) == known {
		return nil
	}
	memory.Pending = true
	return memory.Save(ws, study.Name)
}
