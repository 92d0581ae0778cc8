package queries

import (
	"fmt"
	"math"
	"strings"
)

// suggest names the choice that a word most likely meant, or else all of them.
func suggest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), MaxNameBytes)])
	best := ""
	least := math.MaxInt
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		edits := editDistance(word, lower)
		related := min(len(word), len(lower)) >= 4 && (strings.Contains(lower, word) || strings.Contains(word, lower))
		if edits < least && (related || edits <= 1+len(word)/4) {
			best = choice
			least = edits
		}
	}
	if best == "" {
		return "use one of: " + strings.Join(choices, ", ")
	}
	return fmt.Sprintf("did you mean %q?", best)
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
