package buy

import (
	"testing"
	"testing/synctest"

	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
)

func TestSampleMayTakeAnothersPartOnlyOnceThatHasFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		samples := []store.Outcome{{Sample: queries.Sample{Name: "eager"}}, {Sample: queries.Sample{Name: "slow"}}}
		b := newBudget(archive.Allowance{Credits: 1200, Stop: store.Budget}, samples, nil)
		pages := 0
		var err error
		go func() {
			for err == nil {
				err = b.reserve(t.Context(), "eager", 300)
				if err == nil {
					b.settle("eager", 0)
					pages++
				}
			}
		}()
		synctest.Wait()
		if pages != 2 || err != nil {
			t.Errorf("one of two samples bought %d of 4 pages, and got %v", pages, err)
		}
		b.finish("slow")
		synctest.Wait()
		if pages != 4 || Why(err).Stop != store.Budget {
			t.Errorf("left alone it bought %d of 4 pages, and got %v", pages, err)
		}
	})
}
