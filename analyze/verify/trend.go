package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"xstudy/analyze/disclose"
	"xstudy/analyze/trend"
	"xstudy/classify"
	"xstudy/collect/store"
)

func (c *check) trendFile() string { return filepath.Join(c.ws.Reports(c.run.Study), trend.File) }

// rebuildTrend makes the trend again, if the study has one, by the rules that it last went by. That reads every page
// of the history, and so searches those too.
func (c *check) rebuildTrend(ctx context.Context, made *rebuilt, scans []*classify.Scan) error {
	_, err := os.Stat(c.trendFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if c.counts[Page] > 0 {
		c.note("the trend was not checked, since pages are damaged")
		return nil
	}
	made.trend, err = trend.Rebuild(ctx, c.ws, c.run.Study, nil, scans...)
	if errors.Is(err, disclose.ErrPrivateName) {
		c.failOnName(err)
		return nil
	}
	return err
}

// compareTrend sets the stored trend against its rebuild.
func (c *check) compareTrend(made *rebuilt) error {
	if made.trend == nil {
		return nil
	}
	stored, err := os.ReadFile(c.trendFile())
	if err != nil {
		return err
	}
	mend := fmt.Sprintf("run `xstudy trend %s` to write it again, and keep your own words in another file", c.run.Study)
	// A run that is new, or has gone on, is the last in the list.
	const lastRun = "runs|@reverse|0|@ugly"
	old := gjson.ParseBytes(stored)
	now := gjson.ParseBytes(made.trend.Files[trend.File])
	switch format := old.Get("format").Int(); {
	case format > 0 && format < store.Format:
		const cause = "xstudy 0.1 made it, so it cannot be compared with what this version makes"
		c.fail(Failure{Kind: Version, File: c.trendFile(), Cause: cause, Mend: mend})
	case gjson.ValidBytes(stored) && isBehind(old.Get(lastRun), now.Get(lastRun)):
		c.note("the trend is older than the study's newest run, so it was searched for leaks and not compared: "+
			"`xstudy trend %s` brings it up to date", c.run.Study)
	default:
		dir := filepath.Dir(c.trendFile())
		c.compareFiles(Trend, dir, made.trend.Files, mend)
		c.findStrayCharts(Trend, dir, made.trend.Files, mend)
	}
	return nil
}

// isBehind reports whether the newest run is not the one that a stored trend ends on, or has got further since.
func isBehind(stored, now gjson.Result) bool {
	const progress = "[run,status,has_memo]"
	unfinished := stored.Get("status").Str != string(store.Complete)
	return stored.Get(progress).Raw != now.Get(progress).Raw || unfinished && stored.Raw != now.Raw
}
