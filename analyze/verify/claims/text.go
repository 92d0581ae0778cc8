package claims

import (
	"html"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A span is a stretch of a text, in bytes.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// escapes are those of Markdown and JSON, and Markdown's emphasis, which can stand inside a word.
var escapes = strings.NewReplacer(`\n`, " ", `\t`, " ", `\`, "", "*", "", "\x00", "")

// AsRead returns a line of a file as its reader sees it.
func AsRead(line string) string { return escapes.Replace(html.UnescapeString(line)) }

// HTML's lines are not its blocks. Once it is turned into Markdown, these two stand for the difference.
const (
	// fileBreak ends a line of the file and nothing else.
	fileBreak = "\r"
	// blockBreak ends a line of the Markdown, and none of the file.
	blockBreak = "\f"
)

var (
	// hiddenHTML is the part of a page whose numbers are no figures: styles, charts and footnote marks.
	hiddenHTML = regexp.MustCompile(`(?is)<style\b.*?(?:</style>|$)|<svg\b.*?(?:</svg>|$)|<sup>\d{1,2}</sup>`)
	htmlTag    = regexp.MustCompile(`(?i)<(/?[a-z][a-z0-9]*)[^<>]*>`)
	asMarkdown = map[string]string{
		"p": blockBreak + blockBreak, "/p": blockBreak + blockBreak, "div": blockBreak + blockBreak,
		"li": blockBreak + "- ", "tr": blockBreak + "|", "/td": "|", "/th": "|", "/table": blockBreak + blockBreak,
		"h1": blockBreak + "# ", "h2": blockBreak + "## ", "h3": blockBreak + "### ", "h4": blockBreak + "#### ",
		"/h1": blockBreak, "/h2": blockBreak, "/h3": blockBreak, "/h4": blockBreak, "/title": blockBreak + blockBreak,
	}

	listMarker = regexp.MustCompile(`^([\s>]*)(?:[*+•]|\(?\d{1,2}(?:\.\d{1,2})*[.)])\s`)
	// footnoteMarks go before NFKC, which would make digits of them.
	footnoteMarks = regexp.MustCompile(`[⁰¹²³⁴-⁹]+|<sup>\d{1,2}</sup>|\[\^[^\]]*\]|\[\d{1,2}\]`)
	sectionNumber = regexp.MustCompile(`^(#+) \d{1,2}(?:\.\d{1,2})*[.)]? `)
	notFigures    = regexp.MustCompile(`(?i)https?://\S+|\]\([^)\s]*\)|\b\d+(?:\.\d+){2,}|\d\d:\d\d(?::\d\d)?z?` +
		`|\b(?:table|figure|fig\.|section|step) \d{1,2}(?:[:.]?\s|$)`)
	shortenings = strings.NewReplacer("vs.", "vs", "e.g.", "as", "i.e.", "so", "approx.", "about", "/day", " a day")
)

// readable turns a document into Markdown in which every number is a figure or a date. Lines keep their numbers.
func readable(document Text) string {
	text := strings.NewReplacer("\r\n", "\n", fileBreak, " ", blockBreak, " ").Replace(document.Content)
	if document.HTML {
		breaksOf := func(markup string) string { return strings.Repeat(fileBreak, strings.Count(markup, fileBreak)) }
		text = hiddenHTML.ReplaceAllStringFunc(strings.ReplaceAll(text, "\n", fileBreak), breaksOf)
		text = htmlTag.ReplaceAllStringFunc(text, func(tag string) string {
			return asMarkdown[strings.ToLower(htmlTag.FindStringSubmatch(tag)[1])] + breaksOf(tag)
		})
	}
	var out strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		line = AsRead(listMarker.ReplaceAllString(line, "$1- "))
		line = norm.NFKC.String(footnoteMarks.ReplaceAllString(line, ""))
		line = notFigures.ReplaceAllString(sectionNumber.ReplaceAllString(line, "$1 "), " ")
		out.WriteString(strings.ReplaceAll(shortenings.Replace(line), "\n", " ") + "\n")
	}
	return out.String()
}

// A block is a heading, a paragraph, an item of a list or a row of a table.
type block struct {
	span
	kind blockKind
	// depth is a heading's level, or an item's indentation.
	depth int
}

type blockKind uint8

const (
	paragraph blockKind = iota
	heading
	item
	row
)

var markdownLine = regexp.MustCompile(`[^\n` + blockBreak + `]*[\n` + blockBreak + `]`)

func blocksOf(text string) []block {
	var blocks []block
	open := false
	for _, at := range markdownLine.FindAllStringIndex(text, -1) {
		b := block{span: span{at[0], at[1]}}
		line := strings.TrimLeft(b.in(text), " \t>"+fileBreak)
		afterHashes := strings.TrimLeft(line, "#")
		switch {
		case strings.Trim(line, "|-: \n"+fileBreak+blockBreak) == "":
			open = false
			continue
		case afterHashes != line && strings.HasPrefix(afterHashes, " "):
			b.kind = heading
			b.depth = len(line) - len(afterHashes)
		case strings.HasPrefix(line, "|") || strings.Count(line, " | ") > 0:
			b.kind = row
		case strings.HasPrefix(line, "- "):
			b.kind = item
			b.depth = len(b.in(text)) - len(line)
		case open:
			blocks[len(blocks)-1].end = b.end
			continue
		}
		blocks = append(blocks, b)
		open = b.kind == paragraph || b.kind == item
	}
	return blocks
}
