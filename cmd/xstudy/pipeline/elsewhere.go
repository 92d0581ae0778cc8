package pipeline

import (
	"fmt"
	"path/filepath"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// LoadStudyToBuy is LoadStudy for a command that spends or prices. Days already bought and the month's bill are known
// to one workspace only, so it refuses to start a second history by accident, as when run from inside queries/.
func (p *Pipeline) LoadStudyToBuy(arg string) (*queries.Study, error) {
	path, err := p.StudyPath(arg)
	if err != nil {
		return nil, err
	}
	study, err := loadStudy(path)
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil || p.Dir != "" || filepath.Base(folder) != "queries" || hasHistory(p.Workspace(), study.Name) {
		return study, err
	}
	for _, dir := range []string{filepath.Dir(folder), folder} {
		if hasHistory(store.Workspace{Dir: dir}, study.Name) {
			return nil, &usage.Error{
				Problem: fmt.Sprintf("the runs of %s are in %s, and this folder would buy them again", study.Name, dir),
				Mend:    "run it from there or add `--dir " + dir + "`; `--dir .` starts a separate history here",
			}
		}
	}
	return study, nil
}

func hasHistory(ws store.Workspace, study string) bool {
	return Exists(ws.Reports(study)) || Exists(ws.Data(study))
}
