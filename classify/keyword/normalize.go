package keyword

import (
	"bytes"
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
func Unescape(text string) string { return string(appendUnescaped(nil, text)) }

func appendUnescaped(dst []byte, text string) []byte {
	for {
		before, rest, found := strings.Cut(text, "&")
		dst = append(dst, before...)
		switch {
		case !found:
			return dst
		case strings.HasPrefix(rest, "lt;"):
			dst = append(dst, '<')
			text = rest[len("lt;"):]
		case strings.HasPrefix(rest, "gt;"):
			dst = append(dst, '>')
			text = rest[len("gt;"):]
		default:
			dst = append(dst, '&')
			text = strings.TrimPrefix(rest, "amp;")
		}
	}
}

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

// normalize returns the normal form, valid until the next call.
func (n *normalizer) normalize(text string) []byte {
	n.stripped = n.stripped[:0]
	for text != "" {
		start, end := findLink(text)
		n.stripped = appendUnescaped(n.stripped, text[:start])
		text = text[end:]
	}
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
			start = end - len(scheme)
			if start >= 0 && strings.EqualFold(text[start:end], scheme) {
				return start, end + linkLength(text[end:])
			}
		}
	}
}

func linkLength(text string) int {
	for i, r := range text {
		if traitsOf(r)&endsLinks != 0 {
			return i
		}
	}
	return len(text)
}

// fold gives each character its normal form.
func (n *normalizer) fold(text []byte) []byte {
	out := n.normal[:0]
	// Characters from unchanged up to at are their own normal form, and are copied in one piece.
	unchanged := 0
	for at := 0; at < len(text); {
		for at < len(text) && asciiTraits[text[at]]&(ascii|rewritten) == ascii {
			at++
		}
		if at == len(text) {
			break
		}
		r, size := utf8.DecodeRune(text[at:])
		traits := traitsOf(r)
		if traits&(rewritten|joining) == 0 {
			at += size
			continue
		}
		out = append(out, text[unchanged:at]...)
		if traits&joining != 0 {
			out, at = n.join(out, text, at)
		} else {
			out = append(out, normalOf(r)...)
			at += size
		}
		unchanged = at
	}
	out = append(out, text[unchanged:]...)
	n.normal = out
	return out
}

// join normalizes the run of joining characters at text[at] together with the character before it, whose own
// normal form it takes back from out. It returns where the run ends.
func (n *normalizer) join(out, text []byte, at int) ([]byte, int) {
	n.segment = n.segment[:0]
	before := bytes.TrimRightFunc(text[:at], dropped)
	if len(before) > 0 {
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
