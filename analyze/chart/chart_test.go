package chart

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xstudy/queries/calendar"
)

// monday is 5 January 2026.
const monday calendar.Day = 20458

// An element is a node of a parsed chart.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func parse(t *testing.T, svg []byte) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal(svg, &root); err != nil {
		t.Fatalf("%v in:\n%s", err, svg)
	}
	return root
}

func (e element) all(name string) []element {
	var found []element
	for _, child := range e.Children {
		if child.XMLName.Local == name {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}

func (e element) attr(name string) string {
	for _, attr := range e.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (e element) number(name string) float64 {
	value, _ := strconv.ParseFloat(strings.TrimSuffix(e.attr(name), "%"), 64)
	return value
}

// daily makes an exact point of each value, and a gap of each negative one.
func daily(label string, values ...float64) Line {
	line := Line{Label: label}
	for i, v := range values {
		if v >= 0 {
			day := calendar.OneDay(monday + calendar.Day(i))
			line.Points = append(line.Points, Point{Window: day, Value: v, Low: v, High: v, Title: fmt.Sprint(v)})
		}
	}
	return line
}

func TestPointsLieAtTheirValuesOnTheAxis(t *testing.T) {
	root := parse(t, Timeline("", Number, []Line{daily("", 0, 20, 40)}, nil))
	rules := root.all("line")
	dots := root.all("circle")
	// The axis runs 0, 10, 20, 30, 40.
	for i, dot := range dots {
		if dot.number("cy") != rules[2*i].number("y1") || dot.all("title")[0].Text != fmt.Sprint(20*i) {
			t.Errorf("point %d is %+v, and its rule %+v", i, dot, rules[2*i])
		}
	}
	if len(dots) != 3 {
		t.Errorf("there are %d points", len(dots))
	}
}

func TestALineIsNotJoinedAcrossAGapOrABreak(t *testing.T) {
	line := daily("", 1, 2, -1, 3, 4, 5, 6)
	line.Marks = []Mark{{Kind: Break, Day: monday + 5}}
	paths := parse(t, Timeline("", Number, []Line{line}, nil)).all("path")
	if len(paths) != 1 || strings.Count(paths[0].attr("d"), "M") != 3 {
		t.Errorf("want three stretches and no band, got %+v", paths)
	}
}

func TestLabelsOfLinesThatEndTogetherDoNotOverlap(t *testing.T) {
	for _, end := range []float64{0, 5, 10} {
		var lines []Line
		for i := range MostLines {
			lines = append(lines, daily(fmt.Sprint("料金と利用上限について", i), 10, end))
		}
		var heights []float64
		for _, group := range parse(t, Timeline("", Number, lines, nil)).all("g") {
			for _, text := range group.all("text") {
				heights = append(heights, text.number("y"))
			}
		}
		slices.Sort(heights)
		if len(heights) != 2*MostLines || heights[0] < fontSize {
			t.Fatalf("the labels' rows are at %v", heights)
		}
		for i := range heights[1:] {
			if heights[i+1]-heights[i] < fontSize {
				t.Errorf("the labels' rows are at %v", heights)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const awkward = `"><script>&`
	line := daily(awkward+"\x00\uFFFF", 1, 2)
	line.Marks = []Mark{{Kind: Spike, Day: monday, Title: awkward}}
	events := []Event{{monday, awkward}}
	for _, svg := range [][]byte{
		Timeline(awkward, Number, []Line{line, line}, events),
		Multiples(awkward, []Panel{{Line: line, Note: awkward}}, events),
		Sparkline(line), Bars(awkward, []Bar{{Label: awkward, Text: awkward, Title: awkward}}),
	} {
		root := parse(t, svg)
		if root.all("script") != nil || root.attr("aria-label") != awkward || strings.Contains(string(svg), "NaN") {
			t.Errorf("got:\n%s", svg)
		}
	}
}

func TestBarsAreAsLongAsTheirValues(t *testing.T) {
	bars := []Bar{{Value: 99}, {Value: 9}}
	for name, c := range map[string]struct {
		svg  []byte
		want float64
	}{"plain": {Bars("", bars), 11}, "log": {LogBars("", bars), 2}} {
		rects := parse(t, c.svg).all("rect")
		if got := rects[1].number("width") / rects[2].number("width"); math.Abs(got-c.want) > 0.02 {
			t.Errorf("%s: one bar is %v times the other, want %v", name, got, c.want)
		}
	}
}

func TestDatesAreRound(t *testing.T) {
	for days, want := range map[int]string{
		3: "5 Jan,6 Jan,7 Jan", 14: "5 Jan,12 Jan", 120: "Feb,Mar,Apr,May",
		730: "Jul,2027,Jul,2028", 3650: "2028,2030,2032,2034,2036",
	} {
		var labels []string
		for _, tick := range dateTicks(calendar.Window{From: monday, To: monday + calendar.Day(days)}, 5) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, ","); got != want {
			t.Errorf("%d days have the dates %s, want %s", days, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"agent-teams-weekly": "agent-teams-|weekly", "一二三四五六七八九十一二三四": "一二三四五六|七八九十一…",
	} {
		if got := strings.Join(wrap(text, 85, 2), "|"); got != want {
			t.Errorf("%q is wrapped as %q, want %q", text, got, want)
		}
	}
}
