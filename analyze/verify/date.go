package verify

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	months       = "JanFebMarAprMayJunJulAugSepOctNovDec"
	monthPattern = `(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`
	daysPattern  = `(\d\d?)(?:st|nd|rd|th)?(?:(?:[-–]| to )(\d\d?)(?:st|nd|rd|th)?)?`
	yearPattern  = `(?:,? (20\d\d)\b)?`
)

var datePattern = regexp.MustCompile(`\b(20\d\d-\d\d(?:-\d\d)?)(?:T|\b)|\b` + daysPattern + ` ` + monthPattern + yearPattern +
	`|\b` + monthPattern + `\.? ` + daysPattern + `\b` + yearPattern)

// withoutDates takes the dates out of a line, and visits each as written and in the form of known.dates.
func withoutDates(line string, visit func(text, date string)) string {
	return datePattern.ReplaceAllStringFunc(line, func(text string) string {
		g := datePattern.FindStringSubmatch(text)
		if g[1] != "" {
			visit(g[1], g[1])
			return " "
		}
		month := strings.Index(months, (g[4] + g[6])[:3])/3 + 1
		for _, digits := range []string{g[2] + g[7], g[3] + g[8]} {
			if day, err := strconv.Atoi(digits); err == nil {
				visit(text, strings.TrimPrefix(fmt.Sprintf("%s-%02d-%02d", g[5]+g[9], month, day), "-"))
			}
		}
		return " "
	})
}
