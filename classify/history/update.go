package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"xstudy/classify"
	"xstudy/classify/names"
	"xstudy/classify/table"
	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Update brings a study's history up to date with its runs and its rules. Scans that a run's classification has just
// made save decoding those pages again. A damaged run is passed over. The caller holds the study's lock.
func Update(ctx context.Context, ws store.Workspace, study *queries.Study, scans ...*classify.Scan) (*History, error) {
	h := &History{ws: ws, study: study, folder: folderOf(ws, study.Name)}
	var err error
	h.index, err = load[index](h.folder, indexFile)
	if err != nil {
		h.index = &index{}
	}
	if err := h.update(ctx, scans); err != nil {
		return nil, err
	}
	return h, nil
}

// Build makes a study's history afresh from its pages, to check the stored one by. It writes nothing, and needs no
// lock.
func Build(ctx context.Context, ws store.Workspace, study *queries.Study, scans ...*classify.Scan) (*History, error) {
	h := &History{ws: ws, study: study, folder: &memoryFolder{}, index: &index{}}
	if err := h.update(ctx, scans); err != nil {
		return nil, err
	}
	return h, nil
}

// errStreamDamaged means that a stream's pages could not be read after its days had been worked out.
var errStreamDamaged = errors.New("a stream's pages are damaged")

func (h *History) update(ctx context.Context, scans []*classify.Scan) error {
	u, err := newUpdater(h, scans)
	if err != nil {
		return err
	}
	err = u.run(ctx)
	for errors.Is(err, errStreamDamaged) {
		err = u.run(ctx)
	}
	if err != nil {
		return err
	}
	h.index = u.index
	return nil
}

// An updater holds what one update has learned.
type updater struct {
	ws         store.Workspace
	study      *queries.Study
	folder     folder
	old, index *index
	archive    *archive.Archive
	// runs are oldest first, and byDir finds them by folder.
	runs  []*run
	byDir map[string]*run
	// requests and streams have an entry for each search.
	requests []queries.Sample
	streams  [][]*stream
	tagger   *classify.Tagger
	// scans are by key, and unreadable by the digest of a part.
	scans      map[string]*classify.Scan
	unreadable map[string]error
	// damaged says that the stream or month in hand lacks pages, which may be mended without any stamp changing.
	damaged bool
	// changed is set once a month has been looked at again.
	changed bool
}

func newUpdater(h *History, scans []*classify.Scan) (*updater, error) {
	u := &updater{
		ws: h.ws, study: h.study, folder: h.folder, old: h.index, requests: requests(h.study),
		byDir: map[string]*run{}, scans: map[string]*classify.Scan{}, unreadable: map[string]error{},
	}
	for _, scan := range scans {
		u.scans[scan.Key] = scan
	}
	var err error
	u.tagger, err = classify.NewTagger(u.study, u.requests)
	if err != nil {
		return nil, err
	}
	u.archive, err = archive.Open(u.ws, u.study.Name)
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.Concat(u.archive.Own, u.archive.Shared) {
		r := newRun(entry)
		u.runs = append(u.runs, r)
		u.byDir[entry.Dir] = r
	}
	return u, nil
}

func (u *updater) run(ctx context.Context) error {
	u.index = &index{
		Months: map[calendar.Day]*month{}, Streams: map[string]*stream{}, Overlaps: map[string]table.Overlap{},
	}
	u.streams = make([][]*stream, len(u.requests))
	if err := u.updateStreams(ctx); err != nil {
		return err
	}
	inputs := u.monthInputs()
	for _, first := range slices.Sorted(maps.Keys(inputs)) {
		m := u.old.Months[first]
		if m == nil || m.Inputs != inputs[first] || m.Files != monthStamp(u.folder, first) {
			var err error
			m, err = u.updateMonth(ctx, first, inputs[first])
			if err != nil {
				return err
			}
			u.changed = true
		}
		u.index.Months[first] = m
	}
	if u.changed || len(u.index.Months) != len(u.old.Months) {
		u.changed = true
		if err := u.linkAccounts(ctx); err != nil {
			return err
		}
	}
	return u.finish()
}

// monthInputs gives, for each month that any reading lies in, a stamp of all that its table could depend on.
func (u *updater) monthInputs() map[calendar.Day]string {
	listings := map[calendar.Day][]byte{}
	asked := map[string]bool{}
	for _, request := range u.requests {
		asked[request.Query] = true
	}
	for _, r := range u.runs {
		for i := range r.Samples {
			sample := &r.Samples[i]
			if sample.ByDay() && asked[sample.Query] {
				for month := range calendar.Month.Periods(sample.Window) {
					listings[month.From] = append(listings[month.From], r.stamp...)
				}
			}
		}
	}
	for search, streams := range u.streams {
		for _, s := range streams {
			for month := range s.months() {
				listing := fmt.Appendln(listings[month.From], search, s.daysIn(month))
				for _, part := range s.partsIn(month) {
					listing = append(listing, u.byDir[part.Dir].stamp...)
				}
				listings[month.From] = listing
			}
		}
	}
	study := u.study
	rules := store.Digest(fmt.Appendf(nil, "%#v %#v %q %q %q",
		study.Searches, study.Tags, study.ExcludeAuthors, study.ExcludeTags, names.Subject(study)))
	inputs := map[calendar.Day]string{}
	for first, listing := range listings {
		inputs[first] = store.Digest(append(listing, rules...))
	}
	return inputs
}

// scan decodes a part's pages, unless that has been done already.
func (u *updater) scan(ctx context.Context, part *classify.Part) (*classify.Scan, error) {
	scan := u.scans[u.tagger.Key(part)]
	if scan != nil {
		return scan, nil
	}
	scans, err := u.tagger.Scan(ctx, []*classify.Part{part})
	if err != nil {
		return nil, err
	}
	return scans[0], nil
}

// passOver names the damage that keeps pages out of the history. Pages that were deleted together are no damage.
func (u *updater) passOver(r *run, err error) {
	gone := errors.Is(err, fs.ErrNotExist)
	if err == nil || gone && !r.brief().HasPages() {
		return
	}
	u.ws.PassOver(err)
	u.damaged = u.damaged || !gone
}

// finish saves the index and the study, and removes the files that neither needs.
func (u *updater) finish() error {
	keep := map[string]bool{indexFile: true, store.StudyFile: true}
	for first, m := range u.index.Months {
		for _, name := range monthFiles(first) {
			keep[name] = len(m.Days) > 0
		}
	}
	for _, s := range slices.Concat(u.streams...) {
		for _, p := range s.Parts {
			keep[outlineFile(p.Part.Digest)] = true
		}
	}
	if err := u.folder.prune(keep); err != nil {
		return err
	}
	if len(u.runs) == 0 && len(u.old.Months) == 0 {
		return nil
	}
	if u.changed || !maps.Equal(u.index.Streams, u.old.Streams) {
		if err := save(u.folder, indexFile, u.index); err != nil {
			return err
		}
	}
	stored, _ := u.folder.read(store.StudyFile)
	if bytes.Equal(stored, u.study.Source) {
		return nil
	}
	return u.folder.write(store.StudyFile, func(w io.Writer) error {
		_, err := w.Write(u.study.Source)
		return err
	})
}
