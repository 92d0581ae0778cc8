package memo

import (
	"cmp"
	"slices"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// A memo names at most this many topics as leading, and prints at most this many of a tag's keywords.
const (
	mostLeaders  = 4
	mostKeywords = 60
)

// A view is the summary in the order that the memo tells it.
type view struct {
	*summary.Summary
	Found    []*search
	Accounts []account
}

type search struct {
	*summary.Search
	Name string
	// Topics are in falling order of share, with those that have none last.
	Topics []topic
	doc    *report.Document
}

type account struct {
	*summary.Organization
	Handle string
	Topics []topic
}

type topic struct {
	summary.Tag
	Share summary.Share
	// InQuery is set where the search's own words make the share high.
	InQuery  bool
	Accuracy *summary.Accuracy
}

// A namedSample is a search's Latest or Top.
type namedSample struct {
	*summary.Sample
	Name string
}

func newView(s *summary.Summary, doc *report.Document) view {
	v := view{Summary: s}
	for _, name := range s.Method.Searches {
		found := &search{Search: s.Searches[name], Name: name, doc: doc}
		found.Topics = topics(s.Method.Tags, found.Tags)
		for i := range found.Topics {
			t := &found.Topics[i]
			t.InQuery = slices.Contains(found.QueryTags, t.Name)
			if accuracy, ok := found.Labels[t.Name]; ok {
				t.Accuracy = &accuracy
			}
		}
		v.Found = append(v.Found, found)
	}
	for _, handle := range s.Method.Organizations {
		org := s.Organizations[handle]
		v.Accounts = append(v.Accounts, account{org, handle, topics(s.Method.Tags, org.Tags)})
	}
	return v
}

func topics(tags []summary.Tag, shares map[string]summary.Share) []topic {
	all := make([]topic, len(tags))
	for i, tag := range tags {
		all[i] = topic{Tag: tag, Share: shares[tag.Name]}
	}
	rank := func(t topic) float64 {
		if !t.Share.Known() {
			return -1
		}
		return t.Share.Value
	}
	slices.SortStableFunc(all, func(a, b topic) int { return cmp.Compare(rank(b), rank(a)) })
	return all
}

// Described lists the searches that give more than their volume.
func (v view) Described() []*search {
	return slices.DeleteFunc(slices.Clone(v.Found), func(s *search) bool { return s.Posts == 0 || s.Withheld != "" })
}

// Rated lists the searches that have a Latest sample.
func (v view) Rated() []*search {
	return slices.DeleteFunc(slices.Clone(v.Found), func(s *search) bool { return s.Latest == nil })
}

// Sampled reports whether any day's volume is an estimate.
func (v view) Sampled() bool {
	return slices.ContainsFunc(v.Method.Samples, func(r summary.Reading) bool { return r.Days.Sampled > 0 })
}

// NewestFirst reports whether any search covers only the time that its pages reached back.
func (v view) NewestFirst() bool {
	return slices.ContainsFunc(v.Method.Samples, func(r summary.Reading) bool { return r.Kind == "latest" && r.Days.All == 0 && r.Pages > 0 })
}

// Shown is the start of a keyword list that is too long to print.
func (view) Shown(keywords []string) []string { return keywords[:min(len(keywords), mostKeywords)] }

// Samples lists those of Latest and Top that have posts.
func (s *search) Samples() []namedSample {
	var samples []namedSample
	if s.Latest != nil && s.Latest.Posts > 0 {
		samples = append(samples, namedSample{&s.Latest.Sample, "Latest"})
	}
	if s.Top != nil && s.Top.Posts > 0 {
		samples = append(samples, namedSample{s.Top, "Top"})
	}
	return samples
}

// Contenders are the topics that could be called common, leaving out those that the query itself brings in.
func (s *search) Contenders() []topic {
	return slices.DeleteFunc(slices.Clone(s.Topics), func(t topic) bool { return t.InQuery || !t.Share.Known() || t.Share.Value == 0 })
}

// Leaders are the most common topics.
func (s *search) Leaders() []topic { return tier(s.Contenders()) }

// RunnersUp follow a lone leader.
func (s *search) RunnersUp() []topic {
	if len(s.Leaders()) != 1 {
		return nil
	}
	return tier(s.Contenders()[1:])
}

// tier is the first topic and those that cannot be told from it. It is empty where too many cannot.
func tier(topics []topic) []topic {
	if len(topics) == 0 {
		return nil
	}
	first := topics[0].Share.Estimate
	if topics = slices.DeleteFunc(topics, func(t topic) bool { return first.Exceeds(t.Share.Estimate) }); len(topics) > mostLeaders {
		return nil
	}
	return topics
}

// HidesTopics reports whether some topic has no share, so that the leaders lead only those shown.
func (s *search) HidesTopics() bool {
	return slices.ContainsFunc(s.Topics, func(t topic) bool { return !t.Share.Known() })
}

// Lean says which way a ratio's interval lies from 1: "more", "less", or "" where it holds 1.
func (view) Lean(ratio summary.Ratio) string {
	switch low, high := ratio.Ratio.Bounds(); {
	case low > 1:
		return "more"
	case high < 1:
		return "less"
	}
	return ""
}

// Hit lists the account's topics that any post was on.
func (a account) Hit() []topic {
	return slices.DeleteFunc(slices.Clone(a.Topics), func(t topic) bool { return t.Share.Count == 0 })
}

// Missed lists the account's topics that no post was on.
func (a account) Missed() []topic {
	return slices.DeleteFunc(slices.Clone(a.Topics), func(t topic) bool { return !t.Share.Known() || t.Share.Count > 0 })
}
