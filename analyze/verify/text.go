package verify

import (
	"fmt"
	"html"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/queries/hint"
)

// largestFile bounds the memory that one checked file takes.
const largestFile = 256 << 20

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > largestFile {
		return "", hint.With(fmt.Errorf("%s is over %d MiB, too large to check", path, largestFile>>20), "move it out of the reports")
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	return string(text), err
}

// escapes are those of Markdown and JSON, and Markdown's emphasis, which can stand inside a word.
var escapes = strings.NewReplacer(`\n`, " ", `\t`, " ", `\`, "", "*", "", "\x00", "")

// asRead returns a line as its reader sees it.
func asRead(line string) string { return escapes.Replace(html.UnescapeString(line)) }

// markup is the part of an HTML page whose numbers are no figures: styles, charts, footnote marks and tags.
var markup = regexp.MustCompile(`(?is)<style\b.*?(?:</style>|$)|<svg\b.*?(?:</svg>|$)|<sup>\d{1,2}</sup>|<[a-z/][^<>]*>`)

// withoutMarkup leaves a page's text, each line under its own number.
func withoutMarkup(page string) string {
	return markup.ReplaceAllStringFunc(page, func(found string) string { return " " + strings.Repeat("\n", strings.Count(found, "\n")) })
}
