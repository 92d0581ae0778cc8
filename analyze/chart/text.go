package chart

import (
	"strings"
	"unicode"

	"xstudy/analyze/page"

	"github.com/rivo/uniseg"
)

// width is a generous guess in pixels, since the reader's system picks the font.
func width(text string) float64 {
	tenths := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		tenths += tenthsOfEm(characters.Runes()[0], characters.Width())
	}
	return float64(tenths*fontSize) / 10
}

func tenthsOfEm(r rune, columns int) int {
	switch {
	case columns > 1 || unicode.Is(unicode.So, r):
		return 11
	case strings.ContainsRune("mwMW@%…", r):
		return 9
	case strings.ContainsRune(" iljI.,:;'|", r):
		return 3
	case strings.ContainsRune("ftr-()", r):
		return 4
	case unicode.IsUpper(r) || r > unicode.MaxLatin1:
		return 8
	}
	return 6
}

// wrap breaks text into lines that fit a room. What is left after the last line gives way to an ellipsis.
func wrap(text string, room float64, mostLines int) []string {
	var lines []string
	rest := page.OneLine(text)
	for rest != "" {
		end := fitting(rest, room)
		if end == len(rest) {
			return append(lines, rest)
		}
		if len(lines) == mostLines-1 {
			return append(lines, strings.TrimSpace(rest[:fitting(rest, room-width("…"))])+"…")
		}
		gap := strings.LastIndexAny(rest[:end], " -_")
		if gap > end/3 && rest[end] != ' ' {
			end = gap + 1
		}
		lines = append(lines, strings.TrimSpace(rest[:end]))
		rest = strings.TrimSpace(rest[end:])
	}
	return lines
}

// fitting is the length in bytes of the whole characters at the start of a text that fit a room.
func fitting(text string, room float64) int {
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		room -= width(characters.Str())
		if room < -0.01 {
			start, _ := characters.Positions()
			return start
		}
	}
	return len(text)
}
