package queries

import (
	"strings"

	"golang.org/x/text/language"
)

// LanguageCode returns the code that X gives to posts in a language, which has no region.
// It is false for anything else, X's codes for no language (und, zxx, qme and the like) included.
func LanguageCode(written string) (string, bool) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(written)), "_", "-"), "-")
	switch code {
	case "ckb", "chr":
		return code, true
	case "in":
		return "id", true
	case "iw":
		return "he", true
	case "fil":
		return "tl", true
	case "nb", "nn":
		return "no", true
	}
	base, err := language.ParseBase(code)
	return base.String(), err == nil && len(base.String()) == 2
}
