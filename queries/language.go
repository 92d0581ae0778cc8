package queries

import (
	"fmt"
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

// language returns the code that X gives to posts in the language, which has no region.
func (r *reader) language(v *value, absent string) string {
	if v == nil {
		return absent
	}
	written := r.string(v)
	if strings.EqualFold(written, AnyLanguage) {
		return AnyLanguage
	}
	code, ok := LanguageCode(written)
	if ok {
		return code
	}
	r.fail(v, fmt.Sprintf("%.40q is not a language code", written),
		`write two letters, such as "en", "es" or "ja", or "any" for all languages`)
	return absent
}
