package queries

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (r *reader) tags(entries []*value, studyLanguage string) []Tag {
	var tags []Tag
	for _, entry := range entries {
		table := r.table(entry, "[tags.NAME]")
		r.only(table, "label", "keywords", "except", "language", "group")
		keywords := r.need(table, "keywords", `["cost", "token*"]`)
		tag := Tag{
			Name:     entry.key,
			Label:    cmp.Or(r.prose(table.byKey["label"]), entry.key),
			Keywords: r.keywords(keywords),
			Except:   r.keywords(table.byKey["except"]),
			Language: r.language(table.byKey["language"], studyLanguage),
			Group:    strings.Join(strings.Fields(r.string(table.byKey["group"])), " "),
		}
		if len(tag.Keywords) == 0 {
			r.fail(keywords, "the tag has no keywords", "list at least one, or remove the tag")
		}
		tags = append(tags, tag)
	}
	return tags
}

// excludedTags reads exclude_tags, each of which must be one of the study's tags.
func (r *reader) excludedTags(v *value, tagNames []string) []string {
	var excluded []string
	for _, item := range r.atMost(r.list(v), MaxTags, "excluded tags") {
		name := r.string(item)
		if !slices.Contains(tagNames, name) {
			mend := "add a [tags.NAME] section of that name, with the keywords of the posts to drop"
			if len(tagNames) > 0 {
				mend = suggest(name, tagNames)
			}
			r.fail(item, fmt.Sprintf("exclude_tags names an unknown tag, %.64q", name), mend)
		}
		if !slices.Contains(excluded, name) {
			excluded = append(excluded, name)
		}
	}
	return excluded
}

// groups checks that each group can be published, and that its tags' shares can be set side by side.
func (r *reader) groups(s *Study, entries []*value) {
	firsts := map[string]Tag{}
	for i, tag := range s.Tags {
		if tag.Group == "" {
			continue
		}
		at := entries[i].byKey["group"]
		key := strings.ToLower(tag.Group)
		first, seen := firsts[key]
		switch {
		case !seen:
			firsts[key] = tag
			r.name(s, "group", strings.ReplaceAll(tag.Group, " ", "-"), at, map[string]bool{})
		case first.Group != tag.Group:
			r.fail(at, fmt.Sprintf("the group %q is also written %q", tag.Group, first.Group), "write it one way")
		case first.Language != tag.Language:
			r.fail(at, fmt.Sprintf("the tags %q and %q are in one group, but count posts in different languages",
				first.Name, tag.Name), "give them the same language, or put them in different groups")
		}
	}
}
