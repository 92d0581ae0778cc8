package trend

import (
	"regexp"
	"slices"
	"strings"

	"xstudy/analyze/summary"
)

// keepMasked keeps masked what was masked before. The pages that showed it to be a person's name may be gone.
func (b *builder) keepMasked(t *summary.Trend, old *outline) {
	keep := func(now string, before ...string) string {
		at := slices.IndexFunc(before, func(masked string) bool { return hides(masked, now, b.study.MayName) })
		if at < 0 {
			return now
		}
		return before[at]
	}
	keepAll := func(now, before []string) []string {
		kept := slices.Clone(now)
		for i := range kept {
			if !slices.Contains(before, kept[i]) {
				kept[i] = keep(kept[i], before...)
			}
		}
		return kept
	}
	t.Question = keep(t.Question, old.question)
	for i := range t.Tags {
		tag := &t.Tags[i]
		at := slices.IndexFunc(old.tags, func(before summary.Tag) bool { return before.Name == tag.Name })
		if at < 0 {
			continue
		}
		before := old.tags[at]
		tag.Label = keep(tag.Label, before.Label)
		tag.Group = keep(tag.Group, before.Group)
		keywords := keepAll(tag.Keywords, before.Keywords)
		except := keepAll(tag.Except, before.Except)
		if !slices.Equal(keywords, tag.Keywords) || !slices.Equal(except, tag.Except) {
			tag.Fingerprint = before.Fingerprint
		}
		tag.Keywords = keywords
		tag.Except = except
	}
	for i, event := range t.Events {
		for _, before := range old.events {
			if before.Date == event.Date {
				t.Events[i].Label = keep(t.Events[i].Label, before.Label)
			}
		}
	}
}

// placeholder is what a mask leaves of a name.
var placeholder = regexp.MustCompile(`\[[a-z]+\]`)

// hides reports whether masked is text with some names masked that may not be shown.
func hides(masked, text string, mayName []string) bool {
	parts := placeholder.Split(masked, -1)
	if len(parts) == 1 {
		return false
	}
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	pattern, err := regexp.Compile("(?s)^" + strings.Join(parts, "(.+?)") + "$")
	if err != nil {
		return false
	}
	found := pattern.FindStringSubmatch(text)
	return found != nil && slices.ContainsFunc(found[1:], func(name string) bool {
		return !slices.ContainsFunc(mayName, func(allowed string) bool { return strings.EqualFold(allowed, name) })
	})
}
