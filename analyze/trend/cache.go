package trend

import (
	"bytes"
	"encoding/gob"
	"encoding/json/v2"
	"os"
	"path/filepath"
	"strings"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/history"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A cache holds the last measurements. It is private, and can be deleted.
type cache struct {
	Basis    string
	Months   []history.Month
	Searches map[string]*measurement

	// stale is set where the stored cache is of other months or another basis.
	stale bool
}

func cachePath(ws store.Workspace, name string) string {
	return filepath.Join(ws.Data(name), ".figures")
}

// DropCache deletes the figures that were cached of a study's posts.
func DropCache(ws store.Workspace, name string) error { return os.RemoveAll(cachePath(ws, name)) }

// loadCache gives an empty cache for one that is absent or damaged.
func loadCache(ws store.Workspace, name string) *cache {
	var stored cache
	data, err := os.ReadFile(cachePath(ws, name))
	sum, body, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || string(sum) != store.Digest(body) || decode(body, &stored) != nil {
		return &cache{}
	}
	return &stored
}

// save stores the cache, unless there are so few posts that the figures are quicker to estimate than to read.
func (c *cache) save(ws store.Workspace, name string) error {
	var posts, figures int
	for _, month := range c.Months {
		posts += month.Posts
	}
	for _, m := range c.Searches {
		for _, period := range m.Periods {
			figures += len(period.Figures)
		}
	}
	if posts <= figures {
		return DropCache(ws, name)
	}
	if !c.stale {
		return nil
	}
	data, err := encode(c)
	if err != nil {
		return err
	}
	return ws.WriteFile(cachePath(ws, name), append([]byte(store.Digest(data)+"\n"), data...), store.PrivateFile)
}

// stamp changes whenever the posts of a window may have.
func (c *cache) stamp(window calendar.Window) string {
	var fingerprints []string
	for _, month := range c.Months {
		if month.Overlaps(window) {
			fingerprints = append(fingerprints, month.Fingerprint)
		}
	}
	return strings.Join(fingerprints, " ")
}

// A storedMeasurement is a measurement in a form that gob keeps whole: it would drop a pointer to zero.
type storedMeasurement struct {
	DaysJSON []byte
	Periods  []summary.Period
	// Bounds has each figure's low and high in turn, with NaN for none.
	Bounds []float64
	Causes map[string]summary.Cause
}

// GobEncode is for the cache.
func (m *measurement) GobEncode() ([]byte, error) {
	days, err := json.Marshal(m.Days)
	if err != nil {
		return nil, err
	}
	stored := storedMeasurement{DaysJSON: days, Periods: m.Periods, Causes: m.Causes}
	for _, period := range m.Periods {
		for _, figure := range period.Figures {
			low, high := figure.Estimate.Bounds()
			stored.Bounds = append(stored.Bounds, low, high)
		}
	}
	return encode(stored)
}

// GobDecode undoes GobEncode.
func (m *measurement) GobDecode(data []byte) error {
	var stored storedMeasurement
	err := decode(data, &stored)
	if err != nil {
		return err
	}
	m.Periods = stored.Periods
	m.Causes = stored.Causes
	bounds := stored.Bounds
	for _, period := range m.Periods {
		for i, figure := range period.Figures {
			if figure.Estimate.Known() {
				period.Figures[i].Estimate = estimate.New(figure.Estimate.Value, bounds[0], bounds[1])
			}
			bounds = bounds[2:]
		}
	}
	return json.Unmarshal(stored.DaysJSON, &m.Days)
}

func encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

func decode[T any](data []byte, into *T) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(into)
}
