package chart

import (
	"image/color"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

type anchor string

const (
	start  anchor = "start"
	middle anchor = "middle"
	end    anchor = "end"
)

type label struct {
	style  textStyle
	text   string
	at     vg.Point
	anchor anchor
}

type textStyle struct {
	em    float64
	bold  bool
	color color.Color
}

var (
	heading = textStyle{em: 1.15, bold: true, color: ink}
	body    = textStyle{em: 1, color: ink}
	note    = textStyle{em: 1, color: muted}
)

// clean reduces users' text to one bounded line with no control characters and no towers of accents.
func clean(text string) string {
	const maxRunes, maxAccents = 400, 3
	var kept []rune
	accents := 0
	for _, r := range text {
		if accents++; !unicode.In(r, unicode.Mn, unicode.Me) {
			accents = 0
		}
		switch {
		case len(kept) == maxRunes:
			return clean(string(kept)) + "…"
		case unicode.IsControl(r):
			kept = append(kept, ' ')
		case accents <= maxAccents && !unicode.Is(unicode.Bidi_Control, r):
			kept = append(kept, r)
		}
	}
	return strings.Join(strings.Fields(string(kept)), " ")
}

// width measures text in Liberation Sans, which has Arial's widths. The reader's system picks the font for
// characters that it lacks, so those get a generous guess.
func (t textStyle) width(text string) vg.Length {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	if t.bold {
		sans.Weight = xfont.WeightBold
	}
	size := vg.Length(t.em * fontSize)
	face := font.DefaultCache.Lookup(sans, size)
	var total vg.Length
	for _, r := range text {
		switch glyph, err := face.Face.GlyphIndex(nil, r); {
		case err == nil && glyph != 0:
			total += face.Width(string(r))
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case r >= 0xfdf0 && r <= 0xfdfd: // Arabic ligatures of whole phrases
			total += 8 * size
		case unicode.In(r, unicode.Symbol, unicode.Tamil, unicode.Malayalam):
			total += 1.4 * size
		default:
			total += 1.05 * size
		}
	}
	return total
}

// wrap breaks users' text into at most maxLines lines no wider than room.
func (t textStyle) wrap(text string, room vg.Length, maxLines int) []string {
	var lines []string
	for rest := clean(text); rest != ""; {
		n := t.fitting(rest, room)
		if n < len(rest) && len(lines) == maxLines-1 {
			return append(lines, strings.TrimSpace(rest[:t.fitting(rest, room-t.width("…"))])+"…")
		}
		if n < len(rest) {
			if space := strings.LastIndexByte(rest[:n+1], ' '); space > n/4 {
				n = space
			}
		}
		lines = append(lines, rest[:n])
		rest = strings.TrimSpace(rest[n:])
	}
	return lines
}

// fit shortens users' text to one line no wider than room.
func (t textStyle) fit(text string, room vg.Length) string {
	return strings.Join(t.wrap(text, room, 1), "")
}

// fitting returns the length in bytes of the whole characters at the start of text that fit in room.
func (t textStyle) fitting(text string, room vg.Length) int {
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if room -= t.width(characters.Str()); room < 0 {
			from, _ := characters.Positions()
			return from
		}
	}
	return len(text)
}
