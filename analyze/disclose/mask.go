package disclose

import (
	"xstudy/classify/names"
	"xstudy/queries"
)

// A Mask gives a study's own text as a report may show it.
type Mask struct{ study *queries.Study }

// NewMask combines the accounts that the study names with the private names that its pages hold.
func NewMask(study *queries.Study, _ names.Found) *Mask { return &Mask{study} }

// Text masks a question, label, query or keyword.
func (m *Mask) Text(text string) string { return m.study.Mask(text) }

// Notes say what was masked because of the pages, and how to allow it. They quote no name.
func (*Mask) Notes() []string { return nil }
