package keyword

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"xstudy/queries"
)

// The reference applies the rules one after another to whole strings, and tries every phrase at every position.

const (
	unspacedClass = `\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\x{3000}-\x{30FF}\x{FF00}-\x{FFEF}`
	// mentionSign replaces the @ of a mention and counts as a letter. No normalized text has a capital.
	mentionSign = 'M'
)

var (
	linkPattern     = regexp.MustCompile(`[hH][tT][tT][pP][sS]?://[^\s\v\x{85}\p{Z}` + unspacedClass + `]*`)
	unspacedPattern = regexp.MustCompile(`[` + unspacedClass + `]`)
	escapes         = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
	plainForms      = strings.NewReplacer("‘", "'", "’", "'", "‛", "'", "ʼ", "'", "\u2010", "-",
		"\u0085", " ", "\u1680", " ", "\u2028", " ", "\u2029", " ")
)

func slowNormalize(text string) string {
	text = linkPattern.ReplaceAllString(escapes.Replace(text), "")
	text = string(slices.DeleteFunc([]rune(text), invisible))
	return plainForms.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
}

func wordAt(text []rune, i int) bool {
	return i >= 0 && i < len(text) && !unspacedPattern.MatchString(string(text[i])) &&
		(text[i] == '_' || unicode.IsLetter(text[i]) || unicode.IsDigit(text[i]) || unicode.In(text[i], unicode.Mn, unicode.Mc))
}

func gapAt(text []rune, i int) bool {
	return i < len(text) && (text[i] == '-' || unicode.IsSpace(text[i]))
}

func markMentions(normal string) []rune {
	text := []rune(normal)
	for i, r := range text {
		if r == '@' && !wordAt(text, i-1) && wordAt(text, i+1) && text[i+1] <= unicode.MaxASCII {
			text[i] = mentionSign
		}
	}
	return text
}

type span struct{ start, end int }

func slowFind(text []rune, written string) (spans []span) {
	normal, starred := strings.CutSuffix(strings.TrimSpace(slowNormalize(written)), "*")
	phrase := markMentions(normal)
	if starred && strings.TrimLeft(normal, "- \t\n\v\f\r") == "@" {
		phrase[len(phrase)-1] = mentionSign
	}
	first, last := 0, len(phrase)
	for gapAt(phrase, first) {
		first++
	}
	for !starred && gapAt(phrase, last-1) {
		last--
	}
	lead := regexp.MustCompile(`-*$`).FindString(string(phrase[:first]))
	trail := regexp.MustCompile(`^-*`).FindString(string(phrase[last:]))
	phrase = phrase[first:last]

	for start := range text {
		end, ok := slowMatchAt(text, start, phrase)
		if !ok || wordAt(phrase, 0) && wordAt(text, start-1) {
			continue
		}
		endsInWord := wordAt(phrase, len(phrase)-1)
		for starred && endsInWord && wordAt(text, end) {
			end++
		}
		if (!endsInWord || !wordAt(text, end)) &&
			strings.HasSuffix(string(text[:start]), lead) && strings.HasPrefix(string(text[end:]), trail) {
			spans = append(spans, span{start, end})
		}
	}
	return spans
}

func slowMatchAt(text []rune, at int, phrase []rune) (end int, ok bool) {
	for i := 0; i < len(phrase); {
		switch {
		case gapAt(phrase, i) && gapAt(text, at):
			for gapAt(phrase, i) {
				i++
			}
			for gapAt(text, at) {
				at++
			}
		case at < len(text) && text[at] == phrase[i]:
			i, at = i+1, at+1
		default:
			return 0, false
		}
	}
	return at, true
}

func slowMatch(tags []queries.Tag, text string) (set Set, hits int) {
	runes := markMentions(slowNormalize(text))
	for i, tag := range tags {
		var excepted []span
		for _, phrase := range tag.Except {
			excepted = append(excepted, slowFind(runes, phrase)...)
		}
		for _, keyword := range tag.Keywords {
			for _, s := range slowFind(runes, keyword) {
				hits++
				if !slices.ContainsFunc(excepted, func(e span) bool { return e.start <= s.start && s.end <= e.end }) {
					set.Add(i)
				}
			}
		}
	}
	return set, hits
}

// checkAgainstReference returns the number of hits.
func checkAgainstReference(t *testing.T, s *Scanner, tags []queries.Tag, text string) int {
	t.Helper()
	e := s.Explain(text)
	if want := slowNormalize(text); e.Normalized != want {
		t.Fatalf("%+q is normalized to %+q, want %+q", text, e.Normalized, want)
	}
	var explained Set
	for _, hit := range e.Hits {
		if hit.Excepted == "" {
			explained.Add(hit.Tag)
		}
	}
	want, hits := slowMatch(tags, text)
	if got := s.Match(text); got != want || explained != want || len(e.Hits) != hits {
		t.Fatalf("%+q in %+q: Match gives %x and Explain %x in %d hits, want %x in %d",
			tags, text, got, explained, len(e.Hits), want, hits)
	}
	return hits
}

var (
	// commonParts are few, so that phrases often overlap.
	commonParts = []string{"a", "a", "b", "ab", "A", " ", " ", " ", "-", "の", "@", "."}
	rareParts   = []string{
		"abababab", "1", "_", "\n", "#", "+", "*", "'", "’", "—", "\u2011", "\u00a0", "\u2028", "\u200b", "\ufe0f", "\u0301",
		"\u0323", "\u0345", "\u0338", "\u20e3", "é", "É", "ß", "İ", "Ⱥ", "я", "ế", "ﬁ", "Ａ", "𝗮", "ﷺ", "…", "🔥", "カ", "ｶ", "ﾞ", "ー",
		"漢", "가", "ㄱ", "ㅏ", "\u11a8", "ก", "\u0e38", "क", "\u093c", "&", "&amp;", "&lt;", "amp;", "http://", "HTTPS://", "://",
		"\x00", "\xff", "\xe3\x81", "\xed\xa0\x80",
	}
)

func randomText(rng *rand.Rand, parts int, rarity float64) string {
	var text strings.Builder
	for range parts {
		from := commonParts
		if rng.Float64() < rarity {
			from = rareParts
		}
		text.WriteString(from[rng.IntN(len(from))])
	}
	return text.String()
}

func TestMatcherEqualsReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	hits := 0
	for round := range 750 {
		rarity := []float64{0, 0.1, 0.6}[round%3]
		phrases := func(count, longest int) (list []string) {
			for len(list) < count {
				phrase := randomText(rng, 1+rng.IntN(longest), rarity) + []string{"", "", "*"}[rng.IntN(3)]
				if strings.Trim(slowNormalize(phrase), "-* \n") != "" {
					list = append(list, phrase)
				}
			}
			return list
		}
		tags := make([]queries.Tag, 1+rng.IntN(4))
		for i := range tags {
			tags[i] = queries.Tag{Keywords: phrases(1+rng.IntN(3), 4), Except: phrases(round%2*rng.IntN(4), 5)}
		}
		s := scannerFor(t, tags...)
		for range 8 {
			list := slices.Concat(tags[0].Keywords, tags[0].Except)
			planted := strings.TrimSuffix(list[rng.IntN(len(list))], "*")
			hits += checkAgainstReference(t, s, tags, randomText(rng, rng.IntN(12), rarity)+planted+randomText(rng, rng.IntN(12), rarity))
		}
	}
	if hits < 5000 {
		t.Errorf("only %d hits: the texts seldom hold the keywords", hits)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("No rate-limits at ALL costs &amp; @ops https://t.co/xのﾄｰｸﾝ", "rate limit*|cost*|トークン|@ops", "at all cost*")
	f.Add("e\u200b\u0301 ㄱㅏ\u11a8 --dry-run a@b.c \xff", "é|각|--dry|b.c", "dry run")
	f.Fuzz(func(t *testing.T, text, keywords, except string) {
		if len(text)+len(keywords)+len(except) > 400 {
			t.Skip("too long for the reference")
		}
		split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == '|' }) }
		tags := []queries.Tag{{Keywords: split(keywords), Except: split(except)}, {Keywords: split(except)}}
		m, err := Compile(tags)
		if err != nil {
			t.Skip(err)
		}
		checkAgainstReference(t, m.Scanner(), tags, text)
	})
}
