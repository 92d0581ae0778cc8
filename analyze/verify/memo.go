package verify

import (
	"path/filepath"
	"slices"
	"strings"

	"xstudy/analyze/report"
	"xstudy/analyze/verify/claims"
)

// mostOnALine bounds the figures that one failure lists.
const mostOnALine = 8

func isHTML(name string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(name)))
}

// pagesAmong picks the pages from a report's files: those in HTML, or those in Markdown.
func pagesAmong(files report.Files, inHTML bool) []claims.Text {
	var pages []claims.Text
	for name, content := range files {
		if inHTML && isHTML(name) || !inHTML && filepath.Ext(name) == ".md" {
			pages = append(pages, claims.Text{Content: string(content), HTML: inHTML})
		}
	}
	return pages
}

// checkFigures lists a memo's lines with figures that the run and the trend do not support. Leaks are found first.
func (c *check) checkFigures(path, text string, made *rebuilt) {
	c.note("each figure in digits was checked against the search, topic, measure and dates that its sentence names; " +
		"what the sentence concludes was not")
	memo := claims.Text{Content: text, HTML: isHTML(path)}
	if memo.HTML {
		c.note("the figures in a page's charts are not checked")
	}
	sources := claims.Sources{Study: c.study, Summary: made.summary, Pages: pagesAmong(made.files, memo.HTML)}
	if made.trend != nil {
		sources.Trend = made.trend.Trend
		sources.Pages = append(sources.Pages, pagesAmong(made.trend.Files, memo.HTML)...)
	}
	leaks := slices.DeleteFunc(slices.Clone(c.Failures), func(f Failure) bool { return f.Kind != Leak })
	if slices.ContainsFunc(leaks, func(f Failure) bool { return f.Line == 0 }) {
		// The file's name may be the leak.
		path = filepath.Dir(path)
	}
	unsupported := claims.NewChecker(sources).Check(memo)
	for len(unsupported) > 0 {
		line := unsupported[0].Line
		var figures []string
		for len(unsupported) > 0 && unsupported[0].Line == line {
			figures = append(figures, quotable(unsupported[0].Text))
			unsupported = unsupported[1:]
		}
		listed := strings.Join(figures[:min(len(figures), mostOnALine)], "; ")
		if c.counts[Leak] > len(leaks) || slices.ContainsFunc(leaks, func(f Failure) bool { return f.Line == line }) {
			listed = "a number that may be part of a leak"
		}
		c.fail(Failure{
			Kind:  Figure,
			File:  path,
			Line:  line,
			Cause: "not in the summary or the trend for what the sentence names: " + listed,
			Mend: "copy each figure from memo.md, trend.md or summary.json with its unit, " +
				"and name its search, topic, measure and any dates in the same sentence; or leave it out",
		})
	}
}
