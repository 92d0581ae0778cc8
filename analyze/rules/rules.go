// Package rules fingerprints the queries, filters and keywords behind a figure, so that an edit never passes for a trend.
package rules

import (
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/collect/store"
	"xstudy/queries"
)

// Query fingerprints a search's query. key is private, and keeps the result from confirming a guess at an account.
func Query(key, query string) string { return fingerprint(key, query) }

// Tag fingerprints what a tag matches.
func Tag(key string, tag queries.Tag) string {
	return fingerprint(key, strings.Join([]string{tag.Language, canonical(tag.Keywords), canonical(tag.Except)}, "\n\n"))
}

// canonical is the same for lists that differ only in order, letter case or repeats.
func canonical(keywords []string) string {
	normal := make([]string, len(keywords))
	for i, word := range keywords {
		normal[i] = keyword.Normalize(word)
	}
	slices.Sort(normal)
	return strings.Join(slices.Compact(normal), "\n")
}

func fingerprint(key, text string) string {
	if new(queries.Study).Mask(text) != text {
		return store.Digest([]byte(key + text))[:12]
	}
	digest := store.Digest([]byte(text))
	return digest[:10] + digest[:2]
}
