package queries

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

func (r *reader) tags(entries []*value, studyLanguage string) []Tag {
	var tags []Tag
	total := 0
	for _, entry := range entries {
		table := r.table(entry, "[tags.NAME]")
		r.only(table, "label", "keywords", "except", "language")
		keywords := r.need(table, "keywords", `["cost", "token*"]`)
		tag := Tag{
			Name:     entry.key,
			Label:    cmp.Or(r.prose(table.byKey["label"]), entry.key),
			Keywords: r.keywords(keywords),
			Except:   r.keywords(table.byKey["except"]),
			Language: r.language(table.byKey["language"], studyLanguage),
		}
		if len(tag.Keywords) == 0 {
			r.fail(keywords, "the tag has no keywords", "list at least one, or remove the tag")
		}
		if total += len(tag.Keywords) + len(tag.Except); total > MaxKeywords {
			r.fail(keywords, fmt.Sprintf("more than %d keywords", MaxKeywords), "shorten the lists: a final * stands for every ending of a word")
		}
		tags = append(tags, tag)
	}
	return tags
}

// keywords refuses those that could never match. Messages count rather than quote, since a keyword may be a handle.
func (r *reader) keywords(v *value) []string {
	var keywords []string
	for i, item := range r.list(v) {
		keyword := r.string(item)
		refuse := func(why, mend string) { r.fail(item, fmt.Sprintf("entry %d of %s %s", i+1, v.key, why), mend) }
		switch stem := strings.TrimSuffix(keyword, "*"); {
		case r.err != nil:
			return nil
		case len(keyword) > MaxKeywordBytes:
			refuse(fmt.Sprintf("is longer than %d bytes", MaxKeywordBytes), "give each word or short phrase its own quotes")
		case strings.Contains(stem, "*"):
			refuse("has a * before its end", `use * only as the last character, as in "token*", and list other forms one by one`)
		case !strings.ContainsFunc(stem, matchable):
			refuse("is empty", "remove it, or write a word")
		case strings.Contains(stem, "http://") || strings.Contains(stem, "https://"):
			refuse("is a link, and links are dropped before matching", "use words from the posts' text")
		}
		keywords = append(keywords, keyword)
	}
	return keywords
}

func matchable(c rune) bool {
	return c != '-' && !unicode.IsSpace(c) && !unicode.In(c, unicode.Hyphen, unicode.Cf, unicode.Cc, unicode.Variation_Selector)
}

// language returns the code that X gives to posts in the language, which has no region.
func (r *reader) language(v *value, absent string) string {
	if v == nil {
		return absent
	}
	written := r.string(v)
	if strings.EqualFold(written, AnyLanguage) {
		return AnyLanguage
	}
	if code, ok := LanguageCode(written); ok {
		return code
	}
	r.fail(v, fmt.Sprintf("%.40q is not a language code", written), `write two letters, such as "en", "es" or "ja", or "any" for all languages`)
	return absent
}
