package analyze

import "xstudy/analyze/summary"

func (a *analysis) findings(*summary.Summary) ([]summary.Finding, error) {
	return []summary.Finding{}, nil
}
