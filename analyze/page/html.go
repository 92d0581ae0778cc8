package page

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	//go:embed page.html
	layoutSource string
	//go:embed page.css
	styles string

	layout = template.Must(template.New("page").Parse(layoutSource))

	dateOrInterval   = regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b|\((?:[+−]?[\d.,%]+ to|up to|from) [+−]?[\d.,%]+\)`)
	relativeMarkdown = regexp.MustCompile(`^([^:/?#][^:?#]*)\.md([?#].*)?$`)
)

// HTML renders Markdown with tables as one page that has no scripts and fetches nothing.
//
// An image whose destination is a key of charts becomes that SVG, which is trusted and must have no ids, as
// package chart's have none. Any other image becomes its text. Raw HTML is dropped, and a relative link to a
// Markdown file leads to the HTML file beside it.
func HTML(title string, markdown []byte, charts map[string][]byte) ([]byte, error) {
	alignByAttribute := extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)
	converter := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(alignByAttribute)),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(
			renderer.WithNodeRenderers(util.Prioritized(figures{charts}, 0)),
			html.WithWriter(marker{html.DefaultWriter}),
		),
	)
	document := converter.Parser().Parse(text.NewReader(markdown))
	visit(document, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Link:
			n.Destination = relativeMarkdown.ReplaceAll(n.Destination, []byte("${1}.html${2}"))
		case *tables.Table:
			fitTable(n, markdown)
		}
	})

	var body, out bytes.Buffer
	if err := converter.Renderer().Render(&body, markdown, document); err != nil {
		return nil, fmt.Errorf("rendering the page's text: %w", err)
	}
	err := layout.Execute(&out, struct {
		Title  string
		Styles template.CSS
		Body   template.HTML
	}{OneLine(title), template.CSS(styles), template.HTML(body.String())})
	if err != nil {
		return nil, fmt.Errorf("laying out the page: %w", err)
	}
	return out.Bytes(), nil
}

func visit(root ast.Node, do func(ast.Node)) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if entering {
			do(n)
		}
		return ast.WalkContinue, nil
	})
}

// marker sets dates and bracketed intervals apart in text, so that the style sheet can lay each out as a whole.
type marker struct{ html.Writer }

func (m marker) Write(w util.BufWriter, source []byte) {
	done := 0
	if bytes.ContainsAny(source, "-(") {
		for _, at := range dateOrInterval.FindAllIndex(source, -1) {
			m.Writer.Write(w, source[done:at[0]])
			element := "time"
			if source[at[0]] == '(' {
				element = "small"
			}
			fmt.Fprintf(w, "<%s>%s</%[1]s>", element, source[at[0]:at[1]])
			done = at[1]
		}
	}
	m.Writer.Write(w, source[done:])
}

// figures renders images and tables in place of goldmark's own renderers.
type figures struct{ charts map[string][]byte }

func (f figures) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindImage, f.image)
	r.Register(tables.KindTable, scrollingTable)
}

func (f figures) image(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	svg, ok := f.charts[string(node.(*ast.Image).Destination)]
	if !ok || !entering {
		return ast.WalkContinue, nil
	}
	_, err := w.Write(svg)
	return ast.WalkSkipChildren, err
}
