package figure

import (
	"cmp"
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/queries"
)

// A key names a group in any list of posts.
type key struct {
	measure summary.Measure
	name    string
}

// Measures of groups that are not followed over time.
const (
	// knownMeasure is the posts for which the input gives something. They are only ever what a share is of.
	knownMeasure summary.Measure = "known"
	mediaMeasure summary.Measure = "media"
)

// A group is some of the posts, whose share is a figure.
type group struct {
	key
	posts disclose.Set
	// of is the group that this one is a share of, or nil for all the posts.
	of *group
	// relative is set for a group that the gate judges within these posts alone.
	relative bool
}

// findGroups is the one place that sorts posts into groups by what each post is.
func (p *Posts) findGroups() []*group {
	var groups []*group
	add := func(measure summary.Measure, name string, of *group, pass test) *group {
		groups = append(groups, &group{key: key{measure, name}, posts: p.set(pass), of: of})
		return groups[len(groups)-1]
	}
	hasLanguage := add(knownMeasure, "language", nil, func(row *table.Row, _ table.Member) bool { return row.Language != 0 })
	languages := p.languageGroups(hasLanguage)
	groups = slices.Concat(groups, languages, p.tagGroups(languages))

	hasMedia := add(knownMeasure, "media", nil, func(row *table.Row, _ table.Member) bool {
		return row.Media != post.MediaUnknown
	})
	hasReply := add(knownMeasure, "reply", nil, func(row *table.Row, _ table.Member) bool {
		return row.Reply != post.ReplyUnknown
	})
	hasWords := add(knownMeasure, "words", nil, func(*table.Row, table.Member) bool { return p.sample.HasWords })
	add(mediaMeasure, "media", hasMedia, func(row *table.Row, _ table.Member) bool { return row.Media == post.HasMedia })
	add(summary.Makeup, summary.MakeupReposts, nil, func(row *table.Row, _ table.Member) bool { return row.Repost })
	add(summary.Makeup, summary.MakeupReplies, hasReply, func(row *table.Row, _ table.Member) bool {
		return row.Reply == post.IsReply
	})
	add(summary.Makeup, summary.MakeupOffTopic, hasWords, func(_ *table.Row, m table.Member) bool { return m.OffTopic })
	return groups
}

// findRelativeGroups sorts posts by how they stand to the others in the list, so that periods do not add up.
func (p *Posts) findRelativeGroups() []*group {
	known := func(pass test) *group { return &group{key: key{measure: knownMeasure}, posts: p.set(pass)} }
	// A table of format 1 does not say which posts share a text.
	hasText := known(func(*table.Row, table.Member) bool { return p.table.Origin.Format != 1 })
	hasAuthor := known(func(row *table.Row, _ table.Member) bool { return row.Author != 0 })
	return []*group{
		{key: key{summary.Makeup, summary.MakeupCopies}, posts: p.copies(), of: hasText, relative: true},
		{key: key{summary.Makeup, summary.MakeupTopAccounts}, posts: p.byTopAccounts(), of: hasAuthor, relative: true},
	}
}

// languageGroups puts the languages that the study names first, and then the others by size. That is the order in
// which they are offered to the gate.
func (p *Posts) languageGroups(known *group) []*group {
	var groups []*group
	find := func(code string) *group {
		at := slices.IndexFunc(groups, func(g *group) bool { return g.name == code })
		if at < 0 {
			at = len(groups)
			groups = append(groups, &group{key: key{summary.LanguageShare, code}, posts: disclose.NewSet(p.Len()), of: known})
		}
		return groups[at]
	}
	for _, code := range namedLanguages(p.study) {
		find(code)
	}
	named := len(groups)
	byIndex := make([]*group, len(p.table.Languages))
	for at := range known.posts.All() {
		index := p.Row(at).Language
		if byIndex[index] == nil {
			byIndex[index] = find(p.table.Languages[index])
		}
		byIndex[index].posts.Add(at)
	}
	slices.SortFunc(groups[named:], func(a, b *group) int {
		return cmp.Or(cmp.Compare(b.posts.Len(), a.posts.Len()), cmp.Compare(a.name, b.name))
	})
	return groups
}

func namedLanguages(study *queries.Study) []string {
	codes := []string{study.Language}
	for _, tag := range study.Tags {
		codes = append(codes, tag.Language)
	}
	return slices.DeleteFunc(codes, func(code string) bool { return code == queries.AnyLanguage })
}

// tagGroups counts each tag among the posts in its language.
func (p *Posts) tagGroups(languages []*group) []*group {
	groups := make([]*group, len(p.study.Tags))
	for i, tag := range p.study.Tags {
		groups[i] = &group{key: key{summary.TagShare, tag.Name}, posts: disclose.NewSet(p.Len())}
		if at := slices.IndexFunc(languages, func(g *group) bool { return g.name == tag.Language }); at >= 0 {
			groups[i].of = languages[at]
		}
	}
	for at := range p.members {
		for tag := range p.Row(at).Tags.All() {
			if g := groups[tag]; holds(g.among(), at) {
				g.posts.Add(at)
			}
		}
	}
	return groups
}

// among is the posts that the group is a share of, or nil for all.
func (g *group) among() disclose.Set {
	if g.of == nil {
		return nil
	}
	return g.of.posts
}

// notInData reports whether the input lacks what the group goes by.
func (g *group) notInData() bool {
	return g != nil && (g.measure == knownMeasure && g.posts.Len() == 0 || g.of.notInData())
}

// copies are the posts that repeat the text of an earlier one in the list.
func (p *Posts) copies() disclose.Set {
	set := disclose.NewSet(p.Len())
	seen := map[int32]bool{}
	for at := range slices.Backward(p.members) {
		if text := p.Row(at).CopyGroup; text != 0 {
			if seen[text] {
				set.Add(at)
			}
			seen[text] = true
		}
	}
	return set
}

// byTopAccounts are the posts of the ten most active accounts. Of equals, the one that posted last goes first.
func (p *Posts) byTopAccounts() disclose.Set {
	const topAccounts = 10
	accounts := p.accounts()
	// One post from a heavily weighted cell does not make an account active, so they are ranked by posts seen.
	seen := make([]int, len(accounts.weights))
	for _, account := range accounts.of {
		if accounts.isNamed[account] {
			seen[account]++
		}
	}
	top := make([]bool, len(seen))
	for range min(topAccounts, accounts.named) {
		busiest := slices.Index(seen, slices.Max(seen))
		top[busiest] = true
		seen[busiest] = 0
	}
	set := disclose.NewSet(p.Len())
	for at, account := range accounts.of {
		if top[account] {
			set.Add(at)
		}
	}
	return set
}

// grouped lists the groups of one measure.
func (p *Posts) grouped(measure summary.Measure) []*group {
	groups := slices.Clone(p.groups())
	if measure == summary.Makeup {
		groups = append(groups, p.relativeGroups()...)
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return g.measure != measure })
}
