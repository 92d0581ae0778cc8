package chart

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xstudy/queries/calendar"
)

const monday = calendar.Day(20822) // 2027-01-04

var nan = math.NaN()

// A picture is a chart as an XML parser sees it.
type picture struct {
	ViewBox string `xml:"viewBox,attr"`
	Title   string `xml:"title"`
	Paths   []struct {
		D      string `xml:"d,attr"`
		Fill   string `xml:"fill,attr"`
		Stroke string `xml:"stroke,attr"`
	} `xml:"path"`
	Texts []string `xml:"text"`
}

func parser(t *testing.T) func([]byte, error) picture {
	return func(svg []byte, err error) (p picture) {
		t.Helper()
		if err == nil {
			err = xml.Unmarshal(svg, &p)
		}
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
}

// An extent is the box around one piece of a path.
type extent struct{ left, right, top, bottom float64 }

var command = regexp.MustCompile(`([MLHV])(-?[\d.]+) ?(-?[\d.]+)?`)

// shapes returns the extent of every piece whose fill and stroke, joined, contain paint.
func (p picture) shapes(paint string) []extent {
	var shapes []extent
	for _, path := range p.Paths {
		if !strings.Contains("fill"+path.Fill+"stroke"+path.Stroke, paint) {
			continue
		}
		var x, y float64
		for _, c := range command.FindAllStringSubmatch(path.D, -1) {
			a, _ := strconv.ParseFloat(c[2], 64)
			b, _ := strconv.ParseFloat(c[3], 64)
			switch c[1] {
			case "H":
				x = a
			case "V":
				y = a
			default:
				x, y = a, b
			}
			if c[1] == "M" {
				shapes = append(shapes, extent{x, x, y, y})
			}
			e := &shapes[len(shapes)-1]
			*e = extent{min(e.left, x), max(e.right, x), min(e.top, y), max(e.bottom, y)}
		}
	}
	return shapes
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.005 {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

func TestBarsAreToScaleAndGapsAreNotZeros(t *testing.T) {
	p := parser(t)(Volume("v", []Bar{{Day: monday + 4, Posts: 40}, {Day: monday, Posts: 10}, {Day: monday + 1, Style: Missing}, {Day: monday + 3}}, 1))
	bars := p.shapes("fill#14609e")[1:] // after the legend's swatch
	gaps := p.shapes("fill#f1f3f5")[1:]
	if len(bars) != 3 || len(gaps) != 1 {
		t.Fatalf("%d bars and %d gaps, want 3 and 1", len(bars), len(gaps))
	}
	near(t, "10 against 40", (bars[0].bottom-bars[0].top)/(bars[2].bottom-bars[2].top), 0.25)
	near(t, "the zero's height", bars[1].bottom-bars[1].top, 0)
	near(t, "the gap's share of four days", (gaps[0].right-gaps[0].left)/(bars[2].left-bars[0].left), 0.5)
}

func TestLegendNamesOnlyWhatIsDrawn(t *testing.T) {
	all := []string{"counted", "sampled", "partial", "missing", "read late", "spike"}
	for want, bars := range map[string][]Bar{
		"":                        {{Posts: 1}},
		"sampled":                 {{Posts: 1, Style: Sampled}},
		"counted,read late,spike": {{Posts: 1, Late: true, Spike: true}},
		"partial,missing":         {{Posts: 1, Style: Partial}, {Day: 1, Posts: nan}},
	} {
		texts := parser(t)(Volume("v", bars, 1)).Texts
		if got := strings.Join(slices.DeleteFunc(texts, func(s string) bool { return !slices.Contains(all, s) }), ","); got != want {
			t.Errorf("legend is %q, want %q", got, want)
		}
	}
}

func TestSharesStartAtZeroAndWhiskersReachTheBounds(t *testing.T) {
	p := parser(t)(Shares("s", []Range{{"cost", 0.4, 0.3, 0.5, "40%"}}))
	axis, bar, whiskers := p.shapes("fill#f1f3f5")[0], p.shapes("fill#86b9e0")[0], p.shapes("stroke#1d2329")
	share := func(x float64) float64 { return 0.5 * (x - axis.left) / (axis.right - axis.left) }
	near(t, "the bar's start", share(bar.left), 0)
	near(t, "the bar's end", share(bar.right), 0.4)
	near(t, "the low whisker", share(whiskers[0].left), 0.3)
	near(t, "the high whisker", share(whiskers[1].right), 0.5)
	if last := p.Texts[len(p.Texts)-1]; last != "50%" {
		t.Errorf("the axis ends at %q", last)
	}
}

func TestSpreadGivesZeroAndEachDecadeEqualRoom(t *testing.T) {
	var rows []Range
	for _, v := range []float64{0, 1, 10, 100, 1000} {
		rows = append(rows, Range{Value: v, Low: nan, High: nan})
	}
	dots := parser(t)(Spread("s", rows)).shapes("stroke#14609e")
	for i := range rows {
		near(t, "a dot's place", (dots[i].left-dots[0].left)/(dots[4].left-dots[0].left), float64(i)/4)
	}
}

func TestLinesBreakAtGapsAndAreBandedUpToTwo(t *testing.T) {
	var line Line
	for i := range 30 {
		line.Points = append(line.Points, Point{monday + calendar.Day(i), 5, 4, 6})
	}
	line.Points[10].Value = nan
	for count, wantBands := range map[int]int{2: 2, 3: 0} {
		p := parser(t)(Lines("l", slices.Repeat([]Line{line}, count), false))
		if pieces := len(p.shapes("stroke#14609e")) - 1; pieces != 2 {
			t.Errorf("the line is in %d pieces, want 2", pieces)
		}
		if bands := len(p.shapes("fill#14609e")); bands != wantBands {
			t.Errorf("%d lines: %d bands, want %d", count, bands, wantBands)
		}
	}
}

func TestDateTicksFallOnMondaysMonthsAndYears(t *testing.T) {
	for days, want := range map[calendar.Day]string{
		3: "4 Jan,5 Jan,6 Jan", 28: "4 Jan,11 Jan,18 Jan,25 Jan", 100: "Feb,Mar,Apr", 3000: "2028,2030,2032,2034",
	} {
		ticks, layout := dateTicks(calendar.Window{From: monday, To: monday + days})
		var got []string
		for _, d := range ticks {
			got = append(got, d.Time().Format(layout))
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%d days: %v, want %s", days, got, want)
		}
	}
}

func TestLabelsStayTextAndInBounds(t *testing.T) {
	p := parser(t)(Shares("<script>\n\x00a & b\u202e", []Range{{Label: strings.Repeat("W", 100_000)}}))
	if p.Title != "<script> a & b" {
		t.Errorf("title is %q", p.Title)
	}
	const widthOfW = 0.944 * fontSize // Arial's
	for _, line := range p.Texts[1:4] {
		if n := strings.Count(line, "W"); n == 0 || float64(n)*widthOfW > width {
			t.Errorf("a line has %d letters", n)
		}
	}
	if !strings.HasSuffix(p.Texts[3], "…") {
		t.Errorf("the label ends %q", p.Texts[3])
	}
}

func TestAnyInputGivesTheSameValidPictureWithinItsBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float64{0, 0, 1e-300, 0.004, 0.5, 1, 7, 1e4, 1e15, 1e300, -1, nan, math.Inf(1)}
	labels := []string{"", "a", "]]></text>", "新しい\xff\uffff", strings.Repeat("🔥 ", 40)}
	value := func() float64 { return values[random.IntN(len(values))] }
	label := func() string { return labels[random.IntN(len(labels))] }
	for range 150 {
		var bars []Bar
		var rows []Range
		lines := make([]Line, 1+random.IntN(9))
		for range random.IntN(6) {
			day := calendar.Day(random.IntN(1<<random.IntN(18)) - 5)
			bars = append(bars, Bar{day, value(), Style(random.IntN(4)), random.IntN(2) == 0, random.IntN(2) == 0})
			rows = append(rows, Range{label(), value(), value(), value(), label()})
			line := &lines[random.IntN(len(lines))]
			*line = Line{label(), append(line.Points, Point{day, value(), value(), value()})}
		}
		title, span := label(), random.IntN(8)
		for _, draw := range []func() ([]byte, error){
			func() ([]byte, error) { return Volume(title, bars, span) },
			func() ([]byte, error) { return Shares(title, rows) },
			func() ([]byte, error) { return Spread(title, rows) },
			func() ([]byte, error) { return Lines(title, lines, span%2 == 0) },
		} {
			svg, err := draw()
			p := parser(t)(svg, err)
			if again, _ := draw(); !bytes.Equal(svg, again) {
				t.Fatal("a second drawing differs")
			}
			height, _ := strconv.ParseFloat(strings.Fields(p.ViewBox)[3], 64)
			for _, e := range p.shapes("") {
				if e.left < 0 || e.right > width || e.top < 0 || e.bottom > height {
					t.Fatalf("%+v is outside %s:\n%s", e, p.ViewBox, svg)
				}
			}
		}
	}
}

func BenchmarkThreeThousandDays(b *testing.B) {
	var bars []Bar
	var line Line
	for i := range 3000 {
		day, posts := monday+calendar.Day(i), float64(100+i*37%90)
		bars = append(bars, Bar{Day: day, Posts: posts, Style: Style(i / 50 % 4)})
		line.Points = append(line.Points, Point{day, posts, posts - 9, posts + 9})
	}
	b.Run("volume", func(b *testing.B) {
		for b.Loop() {
			_, _ = Volume("Posts a day", bars, 1)
		}
	})
	b.Run("lines", func(b *testing.B) {
		for b.Loop() {
			_, _ = Lines("Posts a day", []Line{line, line}, false)
		}
	})
}
