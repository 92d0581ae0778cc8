package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"xstudy/analyze/page"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Document gathers a page's charts while its template runs.
type Document struct {
	Files Files
}

// NewDocument starts a report with no files.
func NewDocument() *Document { return &Document{Files: Files{}} }

// Chart keeps a drawn chart, and returns the Markdown that shows it. The key must be safe in a file name.
func (d *Document) Chart(key, title string, draw func(title string) ([]byte, error)) (string, error) {
	svg, err := draw(title)
	name := chartPrefix + key + ".svg"
	d.Files[name] = svg
	return fmt.Sprintf("![%s](%s)", page.Text(title), name), err
}

//go:embed change.md.tmpl
var sharedProse string

var blankLines = regexp.MustCompile(`\n{3,}`)

// Render runs a template into NAME.md, and makes NAME.html of that.
func Render[T any](d *Document, name, title, source string, data T) error {
	prose, err := template.New(name).Funcs(template.FuncMap{
		"text": page.Text, "code": page.Code, "codes": codes, "last": last, "plural": Plural, "dates": Dates, "language": Language,
		"count": Count, "rate": Rate, "percent": Percent, "times": Times, "usd": USD,
	}).Parse(sharedProse + source)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := prose.Execute(&out, data); err != nil {
		return err
	}
	markdown := append(bytes.TrimSpace(blankLines.ReplaceAll(out.Bytes(), []byte("\n\n"))), '\n')
	html, err := page.HTML(title, markdown, d.Files)
	d.Files[name+".md"], d.Files[name+".html"] = markdown, html
	return err
}

func codes(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = page.Code(text)
	}
	return strings.Join(spans, ", ")
}

func last(index, length int) bool { return index == length-1 }

// Plural words a count of things.
func Plural(n int, noun string) string { return Count(n).Of(noun) }

// Dates words a window by its first and last days.
func Dates(w calendar.Window) string {
	if w.Days() == 1 {
		return w.From.String()
	}
	return fmt.Sprintf("%s to %s", w.From, w.To-1)
}

var languageNames = map[string]string{
	"ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fr": "French", "hi": "Hindi", "id": "Indonesian", "it": "Italian",
	"ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pt": "Portuguese", "ru": "Russian", "th": "Thai", "tr": "Turkish", "zh": "Chinese",
}

// Language words a code so that "posts in" can go before it.
func Language(code string) string {
	if code == queries.AnyLanguage {
		return "any language"
	}
	if name, ok := languageNames[code]; ok {
		return name
	}
	return "the language " + code
}
