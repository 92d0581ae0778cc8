package verify

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xstudy/analyze/memo"
	"xstudy/analyze/summary"
)

// A judge tells a leak from a coincidence.
type judge struct {
	*check
	marks  index
	listed map[string]bool
	// anyHandle makes a leak of every unlisted account, and not only of those in the pages.
	anyHandle bool
	// own is the stock of this run's report, and others that of other folders, made when first needed.
	own    stock
	others map[string]stock
	// doubts are the marks that could be leaks, by file.
	doubts [][]*evidence
}

func (j *judge) indexFiles(ctx context.Context, files []suspect) error {
	var mu sync.Mutex
	j.doubts = make([][]*evidence, len(files))
	return inParallel(ctx, len(files), func(i int) error {
		found := map[key]bool{}
		err := files[i].eachMark(func(m mark) {
			if !j.own[m.key] {
				found[m.key] = true
			}
		})
		mu.Lock()
		defer mu.Unlock()
		for k := range found {
			if j.marks[k] == nil {
				j.marks[k] = &evidence{}
			}
			j.doubts[i] = append(j.doubts[i], j.marks[k])
		}
		return err
	})
}

func (j *judge) mayLeak(file int) bool {
	return j.anyHandle || slices.ContainsFunc(j.doubts[file], (*evidence).exposes)
}

// notAccounts have a handle's form, but are CSS rules or X's own pages.
var notAccounts = strings.Fields("charset container font import keyframes layer media page supports explore hashtag home i search tos")

func (j *judge) leaks(m mark) bool {
	e, text := j.marks[m.key], m.tokens[0].text
	switch {
	case e == nil:
		return false
	case !e.exposes():
		return j.anyHandle && m.kind == mentionMark && !j.listed[text] && !slices.Contains(notAccounts, text)
	case m.kind == linkMark:
		return !e.common() || strings.HasPrefix(text, "t.co/")
	case m.kind == wordMark && len(text) < shortestHandle:
		return false
	case m.kind == wordMark || m.kind == nameMark:
		return slices.ContainsFunc(m.tokens, j.distinctive)
	}
	return true
}

// distinctive reports whether a word is neither the tool's, nor English, nor one that several authors write.
func (j *judge) distinctive(t token) bool {
	if j.own[t.key] || onlyDigits(t.text) {
		return false
	}
	return strings.Contains(t.text, "_") || !j.marks[t.key].common() && (t.numeric || !isEnglish(t.text))
}

// stockBeside is what the tool would write in a file of the trend or of another run's report, whose wording and
// organizations may not be this run's. It is empty for a file that a person added.
func (j *judge) stockBeside(file suspect) stock {
	folder, name := filepath.Split(file.path())
	folder, reports := filepath.Clean(folder), j.ws.Reports(j.run.Study)
	toolMade := strings.HasPrefix(name, "chart-") || strings.HasPrefix(name, "trend.") || strings.HasPrefix(name, "memo.") ||
		name == summary.File || strings.HasSuffix(name, ".csv")
	if !toolMade || file.dir != reports || folder == j.ws.Report(j.run) && j.own != nil {
		return nil
	}
	if j.others == nil {
		j.others = map[string]stock{}
	}
	if _, known := j.others[folder]; !known {
		j.others[folder] = stockOfFolder(folder, folder == reports)
	}
	return j.others[folder]
}

// stockOfFolder renders a folder's stored summaries again. Anyone may have edited them, and what cannot be rendered
// excuses nothing.
func stockOfFolder(dir string, isTrend bool) stock {
	if isTrend {
		all, _ := summary.LoadAll(dir)
		if len(all) == 0 {
			return nil
		}
		return stockOf(nil, all...)
	}
	s, err := summary.Load(dir)
	if err != nil {
		return nil
	}
	files, _ := memo.Render(s)
	return stockOf(files, s)
}
