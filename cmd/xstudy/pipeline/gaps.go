package pipeline

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"xstudy/analyze/trend"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Gap is days of a search that no report covers whole.
type Gap struct {
	Search string `json:"search"`
	calendar.Window
	// Commands fill it. There are none where the study file gives the search no window that could.
	Commands []string `json:"commands"`
}

func gaps(t *trend.Trend, study *queries.Study, studyArg string, now time.Time) []Gap {
	windows := map[string]calendar.Window{}
	if study != nil {
		samples, _ := study.Samples(now, 0) // A study that cannot be run yet fills no gap.
		for _, sample := range samples {
			windows[sample.Name] = sample.Window
		}
	}
	found := []Gap{}
	for _, name := range t.Searches {
		current := windows[queries.Search{Name: name}.SampleName(queries.Latest)]
		for _, gap := range trend.Gaps(t.Series[name]) {
			found = append(found, Gap{name, gap, fill(gap, current, "xstudy run "+shellWord(studyArg)+" --fresh")})
		}
	}
	return found
}

// fill starts each window at the gap and lets it run on over later days, which are held and so cost nothing.
func fill(gap, current calendar.Window, command string) []string {
	commands := []string{}
	for from := gap.From; from < gap.To && current.Days() > 0; from += calendar.Day(current.Days()) {
		if from >= current.From {
			return append(commands, command)
		}
		commands = append(commands, fmt.Sprintf("%s --as-of %s", command, from+calendar.Day(current.Days())))
	}
	return commands
}

// shellWord quotes a path for a command that the user may paste.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var plainWord = regexp.MustCompile(`^[\w./:\\-]+$`)
