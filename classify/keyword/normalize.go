package keyword

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
)

// Normalize returns text as keywords see it: &amp;, &lt; and &gt; decoded once, links and zero-width characters
// dropped, in NFKC and case-folded, with apostrophes, hyphens and white space in their ASCII forms. Accents
// stay. A byte that is not UTF-8 becomes U+FFFD.
func Normalize(text string) string {
	var n normalizer
	return string(n.normalize(text))
}

// Unescape returns text as its author wrote it: the service writes &, < and > as &amp;, &lt; and &gt;.
func Unescape(text string) string { return string(appendDecoded(nil, text)) }

// A normalizer holds the buffers of the steps to the normal form.
type normalizer struct {
	stripped, normal, segment []byte
	// segments remembers the normal forms of letters with marks, which some scripts write in every word.
	segments map[string]string
}

const (
	maxRememberedSegments = 1 << 14
	maxRememberedBytes    = 64
)

// normalize returns padded text, valid until the next call.
func (n *normalizer) normalize(text string) []byte {
	n.stripped = n.stripped[:0]
	for text != "" {
		start, end := findLink(text)
		n.stripped = appendDecoded(n.stripped, text[:start])
		text = text[end:]
	}
	n.stripped = padded(n.stripped)
	return n.fold(n.stripped)
}

// findLink returns the bounds of the first http or https link, or twice the text's length.
func findLink(text string) (start, end int) {
	for {
		i := strings.Index(text[end:], "://")
		if i < 0 {
			return len(text), len(text)
		}
		end += i + len("://")
		for _, scheme := range [...]string{"https://", "http://"} {
			if start = end - len(scheme); start >= 0 && strings.EqualFold(text[start:end], scheme) {
				return start, end + linkLength(text[end:])
			}
		}
	}
}

func linkLength(text string) int {
	for i, r := range text {
		if mayHave(r, endsLinks) && traitsOf(r)&endsLinks != 0 {
			return i
		}
	}
	return len(text)
}

func appendDecoded(dst []byte, text string) []byte {
	for {
		i := strings.IndexByte(text, '&')
		if i < 0 {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:i]...), text[i:]
		switch {
		case strings.HasPrefix(text, "&lt;"):
			dst, text = append(dst, '<'), text[len("&lt;"):]
		case strings.HasPrefix(text, "&gt;"):
			dst, text = append(dst, '>'), text[len("&gt;"):]
		default:
			dst, text = append(dst, '&'), strings.TrimPrefix(text[1:], "amp;")
		}
	}
}

// fold gives each character of padded text its normal form.
func (n *normalizer) fold(text []byte) []byte {
	out := n.normal[:0]
	for at := 0; at < len(text); {
		out = slices.Grow(out, len(text)-at+laneCount)
		copied := copyCommon(out[len(out):cap(out)], text[at:])
		out, at = out[:len(out)+copied], at+copied
		if at == len(text) {
			break
		}
		r, size := utf8.DecodeRune(text[at:])
		if traitsOf(r)&joining != 0 {
			out, at = n.join(out, text, at)
		} else {
			out, at = append(out, normalOf(r)...), at+size
		}
	}
	n.normal = padded(out)
	return n.normal
}

// copyCommon copies padded text, in lower case, until a character may need more than that. It calls nothing,
// so that its loop stays in registers.
func copyCommon(dst, text []byte) (copied int) {
	for copied < len(text) {
		l := load(text, copied)
		var size int
		switch {
		case l.isThreeByteRune() && !mayHave(l.threeByteRune(), rewritten|joining):
			size = 3
		case l&highBits == 0:
			l, size = l.lower(), laneCount
		case uint8(l) < utf8.RuneSelf:
			l, size = l.lower(), l.firstMarked()
		case l.isTwoByteRune() && !mayHave(l.twoByteRune(), rewritten|joining):
			size = 2
		default:
			return copied
		}
		binary.LittleEndian.PutUint64(dst[copied:copied+laneCount], uint64(l))
		copied += size
	}
	return len(text)
}

// join normalizes the run of joining characters at text[at] together with the character before it, whose own
// normal form it takes back from out. It returns where the run ends.
func (n *normalizer) join(out, text []byte, at int) ([]byte, int) {
	n.segment = n.segment[:0]
	if before := bytes.TrimRightFunc(text[:at], dropped); len(before) > 0 {
		base, _ := utf8.DecodeLastRune(before)
		out = out[:len(out)-len(normalOf(base))]
		n.segment = utf8.AppendRune(n.segment, base)
	}
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		if traitsOf(r)&joining != 0 {
			n.segment = utf8.AppendRune(n.segment, r)
		} else if !dropped(r) {
			break
		}
		at += size
	}
	normal, known := n.segments[string(n.segment)]
	if !known {
		normal = normalSegment(string(n.segment))
		if n.segments == nil || len(n.segments) == maxRememberedSegments {
			n.segments = map[string]string{}
		}
		if len(n.segment) <= maxRememberedBytes {
			n.segments[string(n.segment)] = normal
		}
	}
	return append(out, normal...), at
}

func dropped(r rune) bool { return normalOf(r) == "" }
