package classify

import (
	"context"
	"fmt"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/names"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A Tagger scans pages by a study's keywords.
type Tagger struct {
	study *queries.Study
	// lists are the study's tags, then each query's words and each search's required keywords. One pass over a text
	// finds as many lists as a matcher holds.
	lists    []queries.Tag
	matchers []*keyword.Matcher
	filters  map[queries.Sample]filterLists
	finder   *names.Finder
	// rules identifies the tags' keywords, and the text in which names are looked for.
	rules string
}

// filterLists gives the places of a sample's own keywords among a tagger's lists, or noList.
type filterLists struct{ words, required int }

const noList = -1

// NewTagger prepares to scan the pages of some samples.
func NewTagger(study *queries.Study, samples []queries.Sample) (*Tagger, error) {
	t := &Tagger{study: study, lists: slices.Clone(study.Tags), filters: map[queries.Sample]filterLists{}}
	t.finder = names.NewFinder(study)
	rules := fmt.Appendf(nil, "%q", names.Subject(study))
	for _, tag := range study.Tags {
		rules = fmt.Appendf(rules, "%q%q", tag.Keywords, tag.Except)
	}
	t.rules = store.Digest(rules)
	for _, sample := range samples {
		t.filters[filterKey(sample)] = filterLists{
			words:    t.addList(sample.Name, wordsOf(sample)),
			required: t.addList(sample.Name, requiredOf(study, sample)),
		}
	}
	// The first matcher also normalizes the text, so there is one even without lists.
	for from := 0; from == 0 || from < len(t.lists); from += keyword.MaxTags {
		matcher, err := keyword.Compile(t.lists[from:min(from+keyword.MaxTags, len(t.lists))])
		if err != nil {
			return nil, err
		}
		t.matchers = append(t.matchers, matcher)
	}
	return t, nil
}

func filterKey(sample queries.Sample) queries.Sample {
	return queries.Sample{Name: sample.Name, Query: sample.Query}
}

func (t *Tagger) addList(name string, keywords []string) int {
	if len(keywords) == 0 {
		return noList
	}
	t.lists = append(t.lists, queries.Tag{Name: name, Keywords: keywords})
	return len(t.lists) - 1
}

func wordsOf(sample queries.Sample) []string {
	if sample.Kind == queries.Timeline {
		return nil
	}
	return queries.Words(sample.Query)
}

// HasWords reports whether a sample's posts can be found off topic.
func HasWords(sample queries.Sample) bool { return len(wordsOf(sample)) > 0 }

// requiredOf finds the sample's search in the study, by its name or else by its query.
func requiredOf(study *queries.Study, sample queries.Sample) []string {
	var required []string
	for _, search := range slices.Backward(study.Searches) {
		if search.SampleName(sample.Kind) == sample.Name {
			return search.Require
		}
		if sample.Kind != queries.Timeline && search.Query == sample.Query {
			required = search.Require
		}
	}
	return required
}

// Key is the key that a part's scan would have.
func (t *Tagger) Key(part *Part) string {
	return store.Digest(fmt.Appendf(nil, "%s %s %d %s %q %q",
		t.rules, part.Digest, part.Day, part.Sample.Kind, wordsOf(part.Sample), requiredOf(t.study, part.Sample)))
}

// Scan decodes and tags the pages of some parts, whose samples the tagger was made for.
func (t *Tagger) Scan(ctx context.Context, parts []*Part) ([]*Scan, error) {
	scans := make([]*Scan, len(parts))
	finders := make([]*names.Finder, len(parts))
	var pages []pageRef
	// The log says how many posts each page lists, so each page has its own stretch of its part's sightings.
	var starts []int
	for i, part := range parts {
		size := 0
		for number, page := range part.Pages {
			pages = append(pages, pageRef{int32(i), int32(number)})
			starts = append(starts, size)
			size += max(0, min(page.Posts, page.Bytes))
		}
		scans[i] = &Scan{Key: t.Key(part), Sightings: make([]Sighting, size)}
		finders[i] = t.finder.Fresh()
	}
	err := eachPage(ctx, parts, pages, func() pageVisitor {
		reader := t.newPostReader()
		return func(i int, page *post.Page) {
			ref := pages[i]
			filters := t.filters[filterKey(parts[ref.part].Sample)]
			finders[ref.part].Read(page)
			for n := range page.Posts {
				seen := &scans[ref.part].Sightings[starts[i]+n]
				reader.read(seen, &page.Posts[n], filters)
				seen.Page = ref.page
				seen.Row.Fetched = parts[ref.part].Pages[ref.page].Fetched
			}
		}
	})
	if err != nil {
		return nil, err
	}
	for i, scan := range scans {
		scan.Sightings = slices.DeleteFunc(scan.Sightings, func(seen Sighting) bool { return seen.ID == 0 })
		scan.Names = finders[i].Found()
		markStrays(parts[i], scan.Sightings)
	}
	return scans, nil
}
