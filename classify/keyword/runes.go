package keyword

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// traits are what the rules need to know about a character.
type traits uint8

const (
	makesWords traits = 1 << iota
	endsLinks
	// rewritten characters have another normal form, which is empty for the invisible ones.
	rewritten
	// joining characters may compose with, or move before, what precedes them.
	joining
	// ascii is set only in asciiTraits.
	ascii
)

const pageSize = 64

// A page describes consecutive characters.
type page struct {
	traits [pageSize]traits
	normal [pageSize]string
}

// pages memoizes x/text, which is too slow to ask about each character of each post. A page is worked out
// on first use, so that start-up pays nothing, and never changes afterwards.
var pages [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[page]

// asciiTraits spares the commonest bytes the decoding and the pages. It is 0 for the bytes of other characters.
var asciiTraits = func() (all [256]traits) {
	for r := range rune(utf8.RuneSelf) {
		t, _ := describe(r)
		all[r] = t | ascii
	}
	return all
}()

func traitsOf(r rune) traits {
	if r < utf8.RuneSelf {
		return asciiTraits[byte(r)]
	}
	return pageOf(r).traits[uint32(r)%pageSize]
}

func normalOf(r rune) string { return pageOf(r).normal[uint32(r)%pageSize] }

func pageOf(r rune) *page {
	p := pages[uint32(r)/pageSize].Load()
	if p != nil {
		return p
	}
	return fillPage(r)
}

func fillPage(member rune) *page {
	p := new(page)
	for i := range rune(pageSize) {
		r := member - member%pageSize + i
		p.traits[i], p.normal[i] = describe(r)
	}
	pages[member/pageSize].Store(p)
	return p
}

func describe(r rune) (t traits, normal string) {
	if invisible(r) {
		return rewritten, ""
	}
	char := string(r)
	normal = normalSegment(char)
	// U+FFFD also stands for a byte that is not UTF-8, which must not be copied through.
	if normal != char || r == utf8.RuneError {
		t |= rewritten
	}
	if !norm.NFKC.PropertiesString(norm.NFKD.String(char)).BoundaryBefore() {
		t |= joining
	}
	switch {
	case unicode.IsSpace(r) || Unspaced(r):
		t |= endsLinks
	case r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc):
		t |= makesWords
	}
	return t, normal
}

// invisible covers zero-width spaces and joiners, direction marks, soft hyphens and variation selectors.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Unspaced reports whether r belongs to writing in which a word may touch the next.
func Unspaced(r rune) bool {
	switch {
	case 0x3000 <= r && r <= 0x30FF: // CJK punctuation, and signs such as ー that Unicode gives to no one script
		return true
	case 0xFF00 <= r && r <= 0xFFEF: // full-width and half-width forms
		return true
	}
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// normalSegment is the definition of the normal form. Folding can undo a composition, so NFKC runs again.
func normalSegment(segment string) string {
	folded := cases.Fold().String(norm.NFKC.String(segment))
	return strings.Map(plain, norm.NFKC.String(folded))
}

// plain gives the ASCII form of apostrophes, hyphens and white space. Dashes are not hyphens.
func plain(r rune) rune {
	switch r {
	case '‘', '’', '‛', 'ʼ':
		return '\''
	case '\u2010':
		return '-'
	case '\u0085', '\u1680', '\u2028', '\u2029':
		return ' '
	}
	return r
}
