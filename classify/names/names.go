// Package names tells the name of a private person from an ordinary word.
//
// A text's Candidates are the stretches that could be names. A Finder reads pages to learn who bears each and who
// writes it, and a Rule decides from what was Found. The mask of a study's own text and verify both go this way, so
// that nothing is written that verify would call a leak.
package names

import (
	"fmt"
	"maps"
	"slices"

	"xstudy/queries"
)

// enoughWriters is how many authors must write a name, without an at sign, for it to be a word.
const enoughWriters = 3

// Found is what some pages show of some candidates. It is stored with the table, and holds no name in the clear.
type Found struct {
	Evidence map[Key]Evidence `json:"evidence,omitempty"`
}

// Evidence is what pages show of one candidate.
type Evidence struct {
	// Private is set where an account that the study does not list bears it, as its handle or display name.
	Private bool `json:"private,omitzero"`
	// Organizations are the handles of the listed accounts that bear it.
	Organizations []Key `json:"organizations,omitempty"`
	// Writers tells apart up to enoughWriters of the authors who write it. The numbers are too small to identify one.
	Writers []uint16 `json:"writers,omitempty"`
}

// merge gives the same result in any order.
func (e Evidence) merge(other Evidence) Evidence {
	writers := union(e.Writers, other.Writers)
	return Evidence{
		Private:       e.Private || other.Private,
		Organizations: union(e.Organizations, other.Organizations),
		Writers:       writers[:min(len(writers), enoughWriters)],
	}
}

func union[T Key | uint16](a, b []T) []T {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// Merge returns what either of two sets of pages shows.
func (f Found) Merge(other Found) Found {
	if len(f.Evidence) == 0 {
		return other
	}
	merged := maps.Clone(f.Evidence)
	for key, evidence := range other.Evidence {
		merged[key] = merged[key].merge(evidence)
	}
	return Found{merged}
}

// Subject identifies what a study's finder looks for. Where it changes, the pages must be read again.
func Subject(study *queries.Study) string {
	var keys []Key
	for _, candidate := range CandidatesOf(study) {
		keys = append(keys, candidate.Key)
	}
	return fmt.Sprint(union(keys, nil), slices.Sorted(maps.Keys(organizationsOf(study))))
}

// CandidatesOf lists the candidates in all of a study's own text.
func CandidatesOf(study *queries.Study) []Candidate {
	var candidates []Candidate
	for _, text := range TextsOf(study) {
		candidates = append(candidates, Candidates(text)...)
	}
	return candidates
}

// TextsOf lists all of a study's own text that a report may show.
func TextsOf(study *queries.Study) []string {
	texts := slices.Concat(titlesOf(study), termsOf(study), []string{study.Question})
	for _, tag := range study.Tags {
		texts = append(texts, tag.Label, tag.Group)
	}
	for _, event := range study.Events {
		texts = append(texts, event.Label)
	}
	return texts
}

// titlesOf lists the names of a study, its searches and its tags.
func titlesOf(study *queries.Study) []string {
	titles := append(study.TagNames(), study.Name)
	for _, search := range study.Searches {
		titles = append(titles, search.Name)
	}
	return titles
}

// termsOf lists what a study looks for: its queries and keywords.
func termsOf(study *queries.Study) []string {
	var terms []string
	for _, search := range study.Searches {
		terms = append(terms, search.Query)
		terms = append(terms, search.Require...)
	}
	for _, tag := range study.Tags {
		terms = append(terms, tag.Keywords...)
		terms = append(terms, tag.Except...)
	}
	return terms
}

func organizationsOf(study *queries.Study) map[Key]bool {
	listed := map[Key]bool{}
	for _, organization := range study.Organizations {
		listed[KeyOf(organization.Handle)] = true
	}
	return listed
}
