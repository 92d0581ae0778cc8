package keyword

import (
	"bytes"
	"strings"
)

// A rule is a keyword or an except phrase of one tag.
type rule struct {
	written string
	tag     int
	except  bool
	// core is the normal form without its star, lead and trail. Its tokens are the pieces.
	core   string
	pieces []piece
	// lead and trail are hyphens at the ends, as in --resume. Only those inside a keyword stand for any gap.
	lead, trail string
}

// A piece is a token of a rule.
type piece struct {
	kind pieceKind
	text string
}

type pieceKind uint8

const (
	gapPiece pieceKind = iota
	charPiece
	wordPiece
	stemPiece
)

// parseRule returns a rule without pieces if nothing is left of the phrase to look for.
func parseRule(n *normalizer, written string, tag int, except bool) rule {
	const gaps = "- \t\n\v\f\r"
	r := rule{written: written, tag: tag, except: except}
	phrase, starred := strings.CutSuffix(strings.TrimSpace(string(n.normalize(written))), "*")
	r.core = strings.TrimLeft(phrase, gaps)
	lead := phrase[:len(phrase)-len(r.core)]
	r.lead = lead[len(strings.TrimRight(lead, "-")):]
	if !starred {
		core := strings.TrimRight(r.core, gaps)
		trail := r.core[len(core):]
		r.core = core
		r.trail = strings.TrimSuffix(trail, strings.TrimLeft(trail, "-"))
	}

	text := []byte(r.core)
	for at := 0; at < len(text); {
		kind, end := cut(text, at)
		if starred && end == len(text) && (kind == wordPiece || r.core == "@") {
			kind = stemPiece
		}
		r.pieces = append(r.pieces, piece{kind, r.core[at:end]})
		at = end
	}
	return r
}

// hyphenated reports whether the rule asks for more than its pieces.
func (r *rule) hyphenated() bool { return r.lead != "" || r.trail != "" }

// fits reports whether the rule's lead and trail stand around text[start:end].
func (r *rule) fits(text []byte, start, end int) bool {
	return bytes.HasSuffix(text[:start], []byte(r.lead)) && bytes.HasPrefix(text[end:], []byte(r.trail))
}
