package disclose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xstudy/classify/names"
	"xstudy/collect/erase"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// ErrPrivateName means that a study, a search or a tag is called after a private person. Such a name is a folder, a
// file name or a key in every report, so it cannot be masked.
var ErrPrivateName = errors.New("is also the name of a private account, so no report was written")

// A Mask gives a study's own text as a report may show it.
type Mask struct {
	// study lists the accounts in may_name among its organizations.
	study *queries.Study
	rule  *names.Rule
}

// NewMask combines the accounts that a study names with the private names that some pages hold.
func NewMask(study *queries.Study, found names.Found) *Mask {
	allowing := *study
	allowing.Organizations = slices.Clone(study.Organizations)
	for _, name := range study.MayName {
		allowing.Organizations = append(allowing.Organizations, queries.Organization{Handle: name})
	}
	return &Mask{study: &allowing, rule: names.NewRule(found, study)}
}

// Load is NewMask with what the workspace knows besides: who was forgotten, and which names the study's other pages
// have shown to be private. It writes nothing, and fails with ErrPrivateName where masking is not enough.
func Load(ws store.Workspace, study *queries.Study, found names.Found) (*Mask, error) {
	m := NewMask(study, found)
	rule, err := LoadRule(ws, found, study)
	if err != nil {
		return nil, err
	}
	m.rule = rule
	return m, m.checkNames()
}

// LoadRule is the rule by which Load masks. The first study is the one whose reports are in question.
func LoadRule(ws store.Workspace, found names.Found, studies ...*queries.Study) (*names.Rule, error) {
	rule := names.NewRule(found, studies...)
	var err error
	rule.Forgotten, err = erase.Known(ws)
	if err != nil {
		return nil, err
	}
	memory, err := ReadMemory(ws, studies[0].Name)
	if err != nil {
		return nil, err
	}
	rule.Remembered = memory.Names
	return rule, nil
}

func (m *Mask) checkNames() error {
	failures := []error{m.CheckName(m.study.Name, "the study")}
	for i, search := range m.study.Searches {
		failures = append(failures, m.CheckName(search.Name, fmt.Sprintf("search number %d", i+1)))
	}
	for i, tag := range m.study.Tags {
		failures = append(failures, m.CheckName(tag.Name, fmt.Sprintf("tag number %d", i+1)))
	}
	return cmp.Or(failures...)
}

// CheckName fails with ErrPrivateName if a name would have to be masked. what says whose name it is.
func (m *Mask) CheckName(name, what string) error {
	if len(m.rule.Spans(name)) == 0 {
		return nil
	}
	return hint.With(fmt.Errorf("the name of %s %w", what, ErrPrivateName),
		"rename it in the study file or, if it is a product's or a public figure's, list the name in may_name; "+
			"then `xstudy run` goes on with what was bought")
}

// Text masks a question, label, query or keyword.
func (m *Mask) Text(text string) string {
	// The rule goes first, since half of a display name may be a handle that a query names.
	var masked strings.Builder
	kept := 0
	for _, span := range m.rule.Spans(text) {
		masked.WriteString(text[kept:span.Start] + placeholder)
		kept = span.End
	}
	masked.WriteString(text[kept:])
	return strings.ReplaceAll(m.study.Mask(masked.String()), placeholder, "[account]")
}

// placeholder stands for a name until the study's own mask has run, which takes it for a handle and so treats alike
// whatever operator or link it stands in.
const placeholder = "_masked_name_"

// Notes say that the question or, because of the pages, any other text was masked, and how to allow the name. They
// quote no name, and do not tell a forgotten person from any other.
func (m *Mask) Notes() []string {
	masksMore := func(text string) bool { return m.Text(text) != m.study.Mask(text) }
	namesAccount := strings.Contains(m.Text(m.study.Question), "[account]")
	if !namesAccount && !slices.ContainsFunc(names.TextsOf(m.study), masksMore) {
		return nil
	}
	return []string{"The study's own text has the name of a private account, which is shown as [account]. " +
		"If it is a product's or a public figure's, list it in the study's may_name."}
}
