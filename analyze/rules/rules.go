// Package rules fingerprints the queries, filters and keywords behind a figure, so that an edit never passes for a
// trend, and gives them as reports may show them.
//
// A fingerprint is published, so it must not let a reader confirm a guess at a masked account. Text that names one is
// hashed with the workspace's private key. Where there is no key, only the masked text is hashed.
package rules

import (
	"slices"
	"strings"

	"xstudy/analyze/disclose"
	"xstudy/classify/keyword"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A Set is one study's rules.
type Set struct {
	key   string
	study *queries.Study
	mask  *disclose.Mask
}

// New takes the private key of a run or of the workspace.
func New(key string, study *queries.Study, mask *disclose.Mask) Set { return Set{key, study, mask} }

// Query fingerprints a search's query alone.
func (s Set) Query(query string) string { return digest(s.hide(query)) }

// Search fingerprints all that decides which posts a search has. Without filters, that is its query's fingerprint.
func (s Set) Search(query string, require []string) string {
	var excludedTags []string
	for _, tag := range s.study.Tags {
		if slices.Contains(s.study.ExcludeTags, tag.Name) {
			excludedTags = append(excludedTags, s.Tag(tag))
		}
	}
	if len(require)+len(excludedTags)+len(s.study.ExcludeAuthors) == 0 {
		return s.Query(query)
	}
	var authors []string
	for _, author := range s.study.ExcludeAuthors {
		authors = append(authors, s.secret(author, "[account]"))
	}
	return Combine(s.Query(query), s.keywords(require), canonical(excludedTags), canonical(authors))
}

// Tag fingerprints what a tag matches. Its name, label and group play no part.
func (s Set) Tag(tag queries.Tag) string {
	return Combine(tag.Language, s.keywords(tag.Keywords), s.keywords(tag.Except))
}

// Combine fingerprints several fingerprints, in order.
func Combine(parts ...string) string { return digest(strings.Join(parts, "\n\n")) }

// keywords is the same for lists that differ only in order, letter case or repeats.
func (s Set) keywords(list []string) string {
	hidden := make([]string, len(list))
	for i, word := range list {
		hidden[i] = keyword.Normalize(word)
		masked := s.mask.Text(word)
		if masked != word {
			hidden[i] = s.secret(hidden[i], keyword.Normalize(masked))
		}
	}
	return canonical(hidden)
}

func (s Set) hide(text string) string {
	masked := s.mask.Text(text)
	if masked == text {
		return text
	}
	return s.secret(text, masked)
}

// secret stands for a private text, in a form that only the key's holder can make.
func (s Set) secret(text, masked string) string {
	if s.key == "" {
		return masked
	}
	return store.Digest([]byte(s.key + "\n" + text))
}

func canonical(list []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(list))), "\n")
}

// digest repeats its first two digits at the end, as format 1 does, so that its fingerprints still match.
func digest(text string) string {
	sum := store.Digest([]byte(text))
	return sum[:10] + sum[:2]
}
