package record

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"xstudy/queries"
)

// isNull reports whether a value is one of the ways in which tools write "nothing".
func isNull(value string) bool {
	if len(value) > len("undefined") {
		return false
	}
	switch strings.ToLower(value) {
	case "", "null", "none", "nan", "na", "n/a", "#n/a", "<na>", "nat", "undefined", `\n`, "-":
		return true
	}
	return false
}

// holds reports whether a value says yes, or is something other than a no.
func holds(value string) bool {
	switch strings.ToLower(value) {
	case "false", "f", "no", "n", "0", "0.0", "-1", "[]", "{}", "['']", "text", "no media", "no image", "no images",
		"falso", "falsch", "faux":
		return false
	}
	return !isNull(value)
}

func isDigits(value string) bool {
	return value != "" && !strings.ContainsFunc(value, func(r rune) bool { return r < '0' || r > '9' })
}

// exactFloats is the bound below which a float holds every whole number.
const exactFloats = 1 << 53

// parseWhole reads a whole number, also one written as a float that is small enough to have lost nothing.
func parseWhole(value string) (uint64, bool) {
	if value == "" || value[0] < '0' || value[0] > '9' {
		return 0, false
	}
	n, err := strconv.ParseUint(value, 10, 63)
	if err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(value, 64)
	if err != nil || f >= exactFloats || f != math.Trunc(f) {
		return 0, false
	}
	return uint64(f), true
}

// bareID strips what tools put around an id to keep a spreadsheet from rounding it.
func bareID(value string) string {
	value = strings.Trim(value, "'\"=`\t ")
	// A number that no float can hold has kept its digits, whatever was written after them.
	digits, hasPoint := strings.CutSuffix(value, ".0")
	if hasPoint && isDigits(digits) {
		n, _ := parseWhole(digits)
		if uint64(float64(n)) != n {
			return digits
		}
	}
	for _, prefix := range [...]string{"x", "tweet_id:", "tweet-", "id:", "ID:", "ID_"} {
		if rest, found := strings.CutPrefix(value, prefix); found && isDigits(rest) {
			return rest
		}
	}
	return value
}

// parseID returns 0 unless every digit is known.
func parseID(value string) uint64 {
	value = bareID(value)
	if floatID.MatchString(value) {
		return 0
	}
	id, _ := parseWhole(value)
	return id
}

// floatID matches an id that has lost digits by being saved as a float.
var floatID = regexp.MustCompile(`^(\d([.,]\d+)?[eE]\+?\d\d?|\d{16,}[.,]0+)$`)

// isRounded reports whether an id looks as a spreadsheet leaves it. One real id in a thousand does too.
func isRounded(value string) bool {
	value = bareID(value)
	return floatID.MatchString(value) || len(value) >= 18 && isDigits(value) && strings.HasSuffix(value, "000")
}

var (
	// grouped matches a number in groups of three digits. A count is whole, so 1.234 is no fraction.
	grouped = regexp.MustCompile(`^([1-9]\d{0,2}(?:[,. '’\x{a0}\x{202f}]\d{3})+|\d+)(?:[.,]0{1,2})?(?: \pL{4,}\.?)?$`)
	// shortened matches a count as X shows it, such as 1.2K. Taking it for unknown would drop just the largest.
	shortened   = regexp.MustCompile(`^(\d{1,4}(?:[.,]\d{1,2})?)\pZ?([kmb万億]|mil|rb|jt)(?: \pL{4,})?$`)
	notDigit    = regexp.MustCompile(`\D`)
	multipliers = map[string]float64{"k": 1e3, "mil": 1e3, "rb": 1e3, "万": 1e4, "m": 1e6, "jt": 1e6, "億": 1e8, "b": 1e9}
)

func parseCount(value string) (int64, bool) {
	if !isDigits(value) {
		value = strings.ToLower(width.Narrow.String(value))
		if parts := shortened.FindStringSubmatch(value); parts != nil {
			n, _ := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64)
			return int64(math.Round(n * multipliers[parts[2]])), true
		}
		if parts := grouped.FindStringSubmatch(value); parts != nil {
			value = notDigit.ReplaceAllString(parts[1], "")
		}
	}
	n, ok := parseWhole(value)
	return int64(n), ok
}

var postLink = regexp.MustCompile(`^(?:https?://)?(?:[\w.-]*(?:x|twitter|nitter[\w.-]*|xcancel)\.\w+)?(?:/#!)?` +
	`/(?:i/web|(\w*))/status(?:es)?/(\d+)(?:[/?#]\S*)?$`)

// parseLink returns the id in a post's link, or 0, and the author if the link names one.
func parseLink(value string) (id uint64, author string) {
	parts := postLink.FindStringSubmatch(value)
	if parts == nil {
		return 0, ""
	}
	switch strings.ToLower(parts[1]) {
	// X ignores this part of a link, so scripts fill it with any word.
	case "i", "x", "_", "user", "twitter", "username", "anyuser", "any", "web", "unknown", "undefined", "none", "null":
		return parseID(parts[2]), ""
	}
	return parseID(parts[2]), parts[1]
}

// decoratedHandle matches a profile's link, a handle after a display name, and an account as Python prints it.
var decoratedHandle = regexp.MustCompile(`^https?://(?:\w+\.)?(?:x|twitter)\.com/(\w{1,20})/?$|` +
	`\n@(\w{1,20})(?:\n|$)|^User\(.*?\b(?:screen_name|username)(?:=|': )'(\w{1,20})'`)

// parseHandle returns "" for what cannot be a handle.
func parseHandle(value string) string {
	bare := strings.TrimPrefix(value, "@")
	other := strings.ContainsFunc(bare, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	if !other && len(bare) <= 20 {
		return bare
	}
	if parts := decoratedHandle.FindStringSubmatch(value); parts != nil {
		return parts[1] + parts[2] + parts[3]
	}
	return ""
}

var languageNames = map[string]string{
	"english": "en", "spanish": "es", "portuguese": "pt", "french": "fr", "german": "de", "italian": "it",
	"dutch": "nl", "turkish": "tr", "russian": "ru", "arabic": "ar", "persian": "fa", "hindi": "hi", "thai": "th",
	"indonesian": "id", "japanese": "ja", "korean": "ko", "chinese": "zh", "polish": "pl",
}

// parseLanguage returns the code as post.Post holds it, and whether the value names a language or says "none".
func parseLanguage(value string) (string, bool) {
	if code, ok := queries.LanguageCode(value); ok {
		return code, true
	}
	word := squash(width.Narrow.String(value))
	if code, ok := languageNames[word]; ok {
		return code, true
	}
	if code, ok := queries.LanguageCode(word); ok {
		return code, true
	}
	// X has codes of its own for a post that is only a link, hashtags or the like.
	return "und", word == "und" || word == "zxx" || word == "art" || len(word) == 3 && word[0] == 'q'
}
