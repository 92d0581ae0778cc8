package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

// withEdit calls do while one value of a JSON file is another.
func (r *forgetRig) withEdit(path, key, value string, do func()) {
	data, err := os.ReadFile(path)
	r.must(err)
	edited, err := sjson.SetRaw(string(data), key, value)
	r.must(err)
	r.must(os.WriteFile(path, []byte(edited), 0o600))
	do()
	r.must(os.WriteFile(path, data, 0o600))
}

func TestHandEditedSummaryIsNamedAndPassedOver(t *testing.T) {
	r := newForgetRig(t, strings.Replace(forgetStudy, "days = 3", "days = 14", 1), 40, nil)
	path := filepath.Join(r.Workspace().Report(r.runNextDay()), summary.File)
	data, err := os.ReadFile(path)
	r.must(err)
	for _, edit := range [][2]string{
		{"searches.kites", "null"},
		{"searches.a/b", gjson.GetBytes(data, "searches.kites").Raw},
		{"method.searches.0", `"other"`},
		{"method.organizations", `["acme"]`},
		{"searches.kites.latest.days.1.posts", "-900"},
		{"searches.kites.latest.days.1.posts", "1e300"},
		{"searches.kites.latest.days.1.seen", "-900"},
	} {
		r.withEdit(path, edit[0], edit[1], func() {
			var warnings string
			r.Damaged = func(err error) { warnings += err.Error() }
			_, err := r.Trend(t.Context(), forgetName, summary.Week, "")
			r.must(err)
			if !strings.Contains(warnings, path+" is damaged") {
				t.Errorf("with %s edited, the warnings are %q", edit[0], warnings)
			}
		})
	}
}

func TestHandEditedManifestGivesAnErrorOrNoFigure(t *testing.T) {
	r := newForgetRig(t, strings.Replace(forgetStudy, "days = 3", "days = 1", 1), 40, nil)
	run := r.runNextDay()
	path := run.Path(store.ManifestFile)
	r.withEdit(path, "samples.0.kind", `"other"`, func() {
		if _, err := r.Analyze(t.Context(), run.Dir); err == nil || !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("with an unknown kind: %v", err)
		}
	})
	r.withEdit(path, "samples.0.days.0.how", `"missing"`, func() {
		reported, err := r.Analyze(t.Context(), run.Dir)
		if r.must(err); reported.Searches[0].PerDay.Known() {
			t.Error("a window with no whole day has a rate")
		}
	})
}
