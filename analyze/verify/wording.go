package verify

import (
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify/names"
	"xstudy/queries"
)

// A wording is the marks that the tool itself writes, and which therefore point to nobody.
type wording map[markKey]bool

// add takes in rendered files. A person typed the study's text, so its names are left to the rule. Its phrases stay,
// since a post may well repeat the question.
func (w wording) add(files report.Files, shown *queries.Study) {
	typed := map[names.Key]bool{}
	for _, candidate := range names.CandidatesOf(shown) {
		typed[candidate.Key] = true
	}
	for name, content := range files {
		eachMark(name, string(content), func(m *mark) {
			if m.kind != nameMark || !typed[m.key] {
				w[m.markKey] = true
			}
		})
	}
}

// shownIn gives a study as a summary shows it.
func shownIn(s *summary.Summary) *queries.Study {
	study := shownStudy(s.Study, s.Question, s.Method.Tags, s.Method.Events)
	for name, search := range s.Searches {
		study.Searches = append(study.Searches, queries.Search{Name: name, Query: search.Query})
	}
	for handle := range s.Organizations {
		study.Organizations = append(study.Organizations, queries.Organization{Handle: handle})
	}
	return study
}

// shownInTrend gives a study as its trend shows it.
func shownInTrend(t *summary.Trend) *queries.Study {
	study := shownStudy(t.Study, t.Question, t.Tags, t.Events)
	for _, name := range t.Searches {
		study.Searches = append(study.Searches, queries.Search{Name: name})
	}
	return study
}

func shownStudy(name, question string, tags []summary.Tag, events []summary.Event) *queries.Study {
	study := &queries.Study{Name: name, Question: question}
	for _, tag := range tags {
		study.Tags = append(study.Tags, queries.Tag{
			Name: tag.Name, Label: tag.Label, Group: tag.Group, Keywords: tag.Keywords, Except: tag.Except,
		})
	}
	for _, event := range events {
		study.Events = append(study.Events, queries.Event(event))
	}
	return study
}
