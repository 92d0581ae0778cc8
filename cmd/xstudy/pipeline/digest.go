package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"xstudy/analyze/digest"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/collect/store"
)

// Digested is the findings that a digest told.
type Digested struct {
	// Path is the feed's.
	Path string `json:"path"`
	// Text is the note, which is empty if there was nothing new.
	Text     string            `json:"text"`
	Findings []summary.Finding `json:"findings"`
	// Sent counts the findings that the webhook took, with any that an earlier digest failed to deliver.
	Sent int `json:"sent"`
}

// Digest tells STUDY's new findings, and posts them to the webhook's address unless that is empty. If only the
// delivery fails, it returns what was told beside the error.
func (p *Pipeline) Digest(ctx context.Context, studyArg, address string) (*Digested, error) {
	webhook, err := digest.NewWebhook(address)
	if err != nil {
		return nil, err
	}
	name, study, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	var digested *Digested
	err = p.withCleanStudy(ctx, name, func(ws store.Workspace) error {
		t := p.currentTrend(ws, name, studyArg)
		if t == nil {
			updated, err := p.updateTrend(ctx, ws, name, study)
			if err != nil {
				return err
			}
			t = updated.Trend
		}
		digested, err = tell(ctx, ws.Disk, ws.Reports(name), t, webhook)
		return err
	})
	return digested, err
}

// currentTrend reads the published trend. It is nil unless the trend is newer than the study's file and has taken in
// every run as it now is.
func (p *Pipeline) currentTrend(ws store.Workspace, name, studyArg string) *summary.Trend {
	path := filepath.Join(ws.Reports(name), trend.File)
	t, err := store.ReadJSON[summary.Trend](path)
	if err != nil || t.Format != store.Format {
		return nil
	}
	studyFile, err := p.StudyPath(studyArg)
	if err == nil && !older(studyFile, path) {
		return nil
	}
	runs, err := ws.List(name)
	if err != nil {
		return nil
	}
	for _, run := range runs {
		listed := slices.ContainsFunc(t.Runs, func(r summary.Run) bool { return r.ID == run.ID })
		if !listed || !older(run.Dir, path) {
			return nil
		}
	}
	return t
}

// older reports whether one file or folder is known to have last changed before another.
func older(path, than string) bool {
	first, err := os.Stat(path)
	if err != nil {
		return false
	}
	second, err := os.Stat(than)
	return err == nil && first.ModTime().Before(second.ModTime())
}

// tell records the new findings before it sends them, so that a failure or a kill loses none.
func tell(ctx context.Context, disk store.Disk, dir string, t *summary.Trend, to *digest.Webhook) (*Digested, error) {
	record, err := digest.Load(dir)
	if err != nil {
		return nil, err
	}
	note := record.Tell(t, to != nil)
	if err := record.Save(disk, dir, t); err != nil {
		return nil, err
	}
	digested := &Digested{Path: filepath.Join(dir, digest.FeedFile), Text: note.String(), Findings: note.Findings}
	unsent := record.Unsent(t)
	if to == nil || len(unsent.Findings) == 0 {
		return digested, nil
	}
	if err := to.Send(ctx, unsent); err != nil {
		return digested, err
	}
	digested.Sent = len(unsent.Findings)
	record.MarkSent()
	return digested, record.Save(disk, dir, t)
}
