package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func TestErasureBreaksTheTrendOnlyIfItCouldPassForAChange(t *testing.T) {
	for _, test := range []struct {
		name    string
		authors int
		breaks  int
	}{
		{"a busy account", 2, 1},
		{"an occasional poster", 5000, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newForgetRig(t, strings.Replace(forgetStudy, "days = 3", "days = 7", 1), test.authors, nil)
			old := r.runNextDay()
			r.must(os.RemoveAll(old.Dir))
			r.clock = r.clock.AddDate(0, 0, 6)
			run := r.runNextDay()
			r.forget(fmt.Sprint(r.truth(run)[0].AuthorID))
			r.checkBreaks(test.breaks, run.Samples[0].Window.From)

			// The break stays where it is when those pages go too.
			r.must(os.RemoveAll(run.Dir))
			r.runNextDay()
			r.checkBreaks(test.breaks, run.Samples[0].Window.From)
		})
	}
}

func (r *forgetRig) checkBreaks(want int, date calendar.Day) {
	r.Helper()
	got, err := store.ReadJSON[summary.Trend](filepath.Join(r.Workspace().Reports(forgetName), trend.File))
	r.must(err)
	if len(got.Breaks) != want || want > 0 && got.Breaks[0].Date != date {
		r.Errorf("the breaks are %+v, want %d on %s", got.Breaks, want, date)
	}
	if compared := got.Changes[forgetName].Ratio.Known(); compared != (want == 0) {
		r.Errorf("the last two weeks are compared: %t", compared)
	}
	verified, err := r.Verify(r.Context(), forgetName, "")
	r.must(err)
	if !verified.OK() {
		r.Error(verified.Failures)
	}
}
