package archive

import (
	"slices"
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// Work is what one call asks to have collected.
type Work struct {
	Study   *queries.Study
	Samples []queries.Sample
	// Source and Server say where posts come from, as a run's manifest gives them.
	Source store.Source
	Server string
	Now    time.Time
	// Rebuy names the days to buy again. Fresh asks for a new run even where an earlier one would do.
	Rebuy calendar.Window
	Fresh bool
	// Remembered gives, by run, the credits that reports record. It serves for runs with no other record.
	Remembered map[string]money.Credits
	// Unreported, if set, tells the runs that have no report yet.
	Unreported func(*store.Run) bool
}

// Holdings are what the workspace already has toward a piece of work. Asking them changes nothing.
type Holdings struct {
	work Work
	// own are all the study's runs. reusable has only the runs, of any study, from the work's own server.
	own      []*store.Entry
	reusable *Archive
}

// For lists the runs that bear on a piece of work.
func For(ws store.Workspace, work Work) (*Holdings, error) {
	all, err := list(ws, work.Study.Name)
	if err != nil {
		return nil, err
	}
	h := &Holdings{work: work, own: slices.Clone(all.Own), reusable: all}
	all.Own = slices.DeleteFunc(all.Own, work.otherServer)
	all.Shared = slices.DeleteFunc(all.Shared, work.otherServer)
	return h, nil
}

func (w *Work) otherServer(entry *store.Entry) bool {
	return entry.Source != w.Source || entry.Server != w.Server
}

// Unfinished opens the study's runs that were cut short, but for one, which may be nil. Damaged ones are passed over.
func (h *Holdings) Unfinished(except *store.Run) []*store.Run {
	var runs []*store.Run
	for _, entry := range h.own {
		if entry.State.Finished() {
			continue
		}
		run := h.openSound(entry)
		if run != nil && run != except {
			runs = append(runs, run)
		}
	}
	return runs
}

// openSound returns nil for a run whose manifest or log is damaged.
func (h *Holdings) openSound(entry *store.Entry) *store.Run {
	run := entry.Open()
	if run == nil {
		return nil
	}
	if _, err := run.ReadLog(); err != nil {
		h.reusable.ws.PassOver(err)
		return nil
	}
	return run
}
