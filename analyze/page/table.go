package page

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// Widths in characters of a table's type on a phone, as page.css sets it.
const (
	phoneWidth     = 45
	columnGap      = 1
	narrowColumn   = 7
	sparklineWidth = 9
)

// fitTable lets the longest words of a table break, and no others, until it fits a phone. CSS alone can only
// let every word break, and then splits figures while a label beside them has room to spare.
func fitTable(table *tables.Table, source []byte) {
	type cell struct {
		ast.Node
		words, longest int
	}
	var cells []cell
	columns := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		node := row.FirstChild()
		for i := range columns {
			words := strings.Fields(shownText(node, source))
			c := cell{Node: node, words: len(words)}
			for _, word := range words {
				c.longest = max(c.longest, uniseg.StringWidth(word))
			}
			columns[i] = max(columns[i], c.longest)
			if node.HasChildren() && node.FirstChild().Kind() == ast.KindImage {
				columns[i] = sparklineWidth
			}
			cells = append(cells, c)
			node = node.NextSibling()
		}
	}

	limit := wordLimit(columns)
	for _, c := range cells {
		switch {
		case c.longest > limit:
			c.SetAttributeString("class", "split")
			c.SetAttributeString("style", fmt.Sprintf("--phone:%dch;--desk:%dch", limit, min(c.longest+1, limit*5/3)))
		case c.words == 1:
			c.SetAttributeString("class", "whole")
		}
	}
}

// wordLimit returns the widest word that can stay whole, given the widest of each column.
func wordLimit(columns []int) int {
	for limit := phoneWidth; limit > narrowColumn; limit-- {
		total := 0
		for _, widest := range columns {
			total += min(widest, limit) + columnGap
		}
		if total <= phoneWidth {
			return limit
		}
	}
	return narrowColumn
}

func shownText(node ast.Node, source []byte) string {
	var shown strings.Builder
	visit(node, func(n ast.Node) {
		if t, ok := n.(*ast.Text); ok && n.Parent().Kind() != ast.KindImage {
			shown.Write(t.Value(source))
		}
	})
	return shown.String()
}

// scrollingTable puts a table in a box, so that one with too many columns scrolls and the page does not.
func scrollingTable(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	tag := "</table></div>\n"
	if entering {
		tag = "<div class=\"table\"><table>\n"
	}
	_, err := w.WriteString(tag)
	return ast.WalkContinue, err
}
