package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

const (
	shownWidth = 700 // in pixels, where nothing else sizes the chart

	// The query sees the image's width in an <img> and the window's when the chart is inline.
	svgHead = `<svg xmlns="http://www.w3.org/2000/svg" class="xstudy-chart" role="img" viewBox="0 0 %d %d" ` +
		`width="%d" height="%d" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" font-size="%d" ` +
		`stroke-linecap="round" stroke-linejoin="round">` + "\n<title>%s</title>\n" +
		`<style>@media (min-width:480px){.xstudy-chart{font-size:13px}}` +
		`@media (min-width:620px){.xstudy-chart{font-size:11px}}</style>` + "\n" +
		`<rect width="100%%" height="100%%" fill="#fff"/>` + "\n"
)

// svg writes the sheet out. gonum's own SVG canvas cannot serve: it has no title, pins every label by its left
// edge to one font's measure, and prints digits on which processors disagree.
func (s *sheet) svg() ([]byte, error) {
	var out bytes.Buffer
	height := int(math.Ceil(float64(8 - s.cursor)))
	fmt.Fprintf(&out, svgHead, width, height, shownWidth, height*shownWidth/width, fontSize, escape(s.title))

	var style draw.LineStyle
	for _, action := range s.marks.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			style.Color = a.Color
		case *recorder.SetLineWidth:
			style.Width = a.Width
		case *recorder.SetLineDash:
			style.Dashes = a.Dashes
		case *recorder.Fill:
			writePath(&out, a.Path, paint("fill", style.Color))
		case *recorder.Stroke:
			writePath(&out, a.Path, strokeAttributes(style))
		default:
			return nil, fmt.Errorf("chart %q: cannot write %s as SVG", s.title, action.Call())
		}
	}
	for _, l := range s.labels {
		writeLabel(&out, l)
	}
	out.WriteString("</svg>\n")
	return out.Bytes(), nil
}

func writePath(out *bytes.Buffer, path vg.Path, attributes string) {
	if len(path) == 0 {
		return
	}
	out.WriteString(`<path d="`)
	var lastX, lastY string
	for i, step := range path {
		x, y := coordinate(step.Pos.X), coordinate(-step.Pos.Y)
		switch {
		case step.Type == vg.CloseComp:
			out.WriteByte('Z')
		case step.Type == vg.MoveComp:
			out.WriteString("M" + x + " " + y)
		case x == lastX && y == lastY && i > 1: // a repeated point adds nothing, unless it makes a dot
		case y == lastY:
			out.WriteString("H" + x)
		case x == lastX:
			out.WriteString("V" + y)
		default:
			out.WriteString("L" + x + " " + y)
		}
		lastX, lastY = x, y
	}
	fmt.Fprintf(out, "\" %s/>\n", attributes)
}

func writeLabel(out *bytes.Buffer, l label) {
	fmt.Fprintf(out, `<text x="%s" y="%s" %s`, coordinate(l.at.X), coordinate(-l.at.Y), paint("fill", l.style.color))
	if l.anchor != start {
		fmt.Fprintf(out, ` text-anchor="%s"`, l.anchor)
	}
	if l.style.bold {
		out.WriteString(` font-weight="bold"`)
	}
	if l.style.em != 1 {
		fmt.Fprintf(out, ` font-size="%gem"`, l.style.em)
	}
	fmt.Fprintf(out, ">%s</text>\n", escape(l.text))
}

func strokeAttributes(style draw.LineStyle) string {
	attributes := fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", style.Color), coordinate(style.Width))
	if len(style.Dashes) == 2 {
		attributes += fmt.Sprintf(` stroke-dasharray="%s %s"`, coordinate(style.Dashes[0]), coordinate(style.Dashes[1]))
	}
	return attributes
}

func paint(property string, c color.Color) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	attributes := fmt.Sprintf(`%s="#%02x%02x%02x"`, property, n.R, n.G, n.B)
	if n.A != 0xff {
		attributes += fmt.Sprintf(` %s-opacity="%.2f"`, property, float64(n.A)/0xff)
	}
	return attributes
}

// coordinate rounds to a tenth. It rounds twice, so that a last-bit difference between processors cannot tip a tie.
func coordinate(l vg.Length) string {
	tenths := int(math.Round(math.Round(float64(l)*1e6) / 1e5))
	if tenths%10 == 0 {
		return strconv.Itoa(tenths / 10)
	}
	return strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64)
}

func escape(text string) []byte {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(text)) // a Buffer's writes do not fail
	return out.Bytes()
}
