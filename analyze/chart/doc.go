// Package chart draws a report's figures as SVG.
//
// A chart shows what is not known as plainly as what is: a day that nobody read is a hatched gap and never a
// zero, and an estimate comes with its interval. Charts compute no figures. The same input gives the same bytes.
//
// Each chart is a whole SVG file with no ids, scripts or outside references, so several can share a page. It is
// laid out for a phone, and its type shrinks where it is shown wide. Labels too long for their place end in an
// ellipsis. Values are never negative: one that is, like NaN or an infinity, is drawn as unknown.
package chart
