package claims

import (
	"regexp"
	"slices"
	"strings"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify/names"
	"xstudy/queries"
)

// A topic is a part of a search's posts: those with a tag, in a language, or of a kind.
type topic struct {
	sort topicSort
	name string
}

type topicSort uint8

const (
	wholeSearch topicSort = iota
	tagTopic
	languageTopic
	kindTopic
)

var media = topic{kindTopic, "media"}

var kindWords = map[topic]string{
	media:                                  "media, photo, video, image, picture",
	{kindTopic, summary.MakeupReposts}:     "repost, retweet",
	{kindTopic, summary.MakeupReplies}:     "reply, replies",
	{kindTopic, summary.MakeupCopies}:      "copy, copies, copied, duplicate, pasted",
	{kindTopic, summary.MakeupOffTopic}:    "off topic, query's words, search word, search term, never mention",
	{kindTopic, summary.MakeupTopAccounts}: "active, prolific, busiest, heaviest, ten accounts, top accounts, top ten",
}

// A cue is a set of things that words can say of a figure: what it counts, and how it was worked out.
type cue uint64

// The cues from posts to setting are measures: they say what a plain number counts.
const (
	posts cue = 1 << iota
	authors
	likes
	views
	reposts
	replies
	days
	weeks
	requests
	credits
	pages
	tokens
	things
	setting

	perDay
	usual
	perAccount
	sameAuthor
	inGroup
	latestSample
	topSample
	settled
	p90
	p99
	precision
	recall
	corrected
	labelled
	leftOut
	spending
	confidence
	bounded
	rose
	fell
	moved
	detectable
	lastPeriod
	earlier
	month

	measures = perDay - 1
	changed  = rose | fell | moved
)

var cueWords = []struct {
	cue   cue
	words string
}{
	{posts, "post, tweet, mention, volume, count, message"},
	{authors, "author, account, people, user, poster, writer, voice"},
	{likes, "like, engagement"},
	{views, "view, impression"},
	{reposts, "repost, retweet"},
	{replies, "reply, replies"},
	{days, "day"},
	{weeks, "week"},
	{requests, "request, call"},
	{credits, "credit"},
	{pages, "page"},
	{tokens, "token, input, output, cache"},
	{things, "searches, topics, tags, themes, runs, languages, keyword lists"},
	{setting, "hour"},
	{posts | perDay, "a day, per day, daily, each day, every day, rate"},
	{posts | perDay | usual, "usual day, typical day, normal day, ordinary day, most days"},
	{usual, "usual, usually, typical, typically, normal, normally, half, baseline"},
	{perAccount, "once, per account, per author, per person, by account, each account, of accounts, of authors"},
	{sameAuthor, "same, own, within"},
	{inGroup, "of mentions, of the mentions, share of voice, group"},
	{latestSample, "latest, newest, recent"},
	{topSample, "top"},
	{settled, "settled, day old"},
	{p90, "90th, p90, tenth, one in ten"},
	{p99, "99th, p99, hundredth, one in a hundred"},
	{precision, "precision, precise, right, correct, accurate"},
	{recall, "recall, catch, caught, find, found"},
	{corrected, "corrected, correcting, adjusted, true"},
	{labelled, "label, labelled, checked"},
	{leftOut, "dropped, excluded, removed, erased, left out, filtered, stray, duplicate, empty, failed"},
	{spending, "cost, bought, billed, paid, spent, price, unique, reused, returned, budget, cap, credit"},
	{confidence | bounded, "interval, confidence, ci"},
	{bounded, "at least, at most, up to, as high, as low, as many, as few, bound"},
	{rose, "rose, rise, risen, up, grew, grow, grown, growth, increase, climb, jump, gain, doubled, surge"},
	{fell, "fell, fall, fallen, down, drop, dropped, decline, decrease, dip, dipped, slipped, shrank, slid"},
	{moved, "change, move, went, shift, spike, peak, step, stepped, burst, trend, flat, now, higher, lower, more, fewer"},
	{detectable, "stand out, detect, detectable, unusual, would take"},
	{lastPeriod, "last week, latest week, this week, past week, final week, recent week, last month, latest month, " +
		"this month, last seven days, last 7 days, week on week, week over week"},
	{earlier, "before, previous, prior, earlier, from"},
	{month, "month"},
}

// commonWords are too common to stand for a label or a query that has them.
var commonWords = strings.Fields("about all and any are but exact for from how its name new not other the their " +
	"that this use what with work")

// A meaning is what a phrase can stand for. One that is all zero is just a name, whose digits are no figure.
type meaning struct {
	search string
	topic  topic
	cue    cue
}

// A mention is a phrase in a text, with one of its meanings.
type mention struct {
	span
	meaning
	// A weak mention may be what a figure is about, and does not rule out what is named farther off. An ambiguous one
	// is weak because it is both a search's name and a tag's.
	weak, ambiguous bool
}

// A vocabulary holds the phrases by which a memo can name things.
type vocabulary struct {
	phrases map[string][]meaning
	// prefixes are the keywords that allow any ending.
	prefixes map[string][]meaning
	longest  int
}

func newVocabulary(sources Sources) *vocabulary {
	v := &vocabulary{phrases: map[string][]meaning{}, prefixes: map[string][]meaning{}}
	for _, row := range cueWords {
		v.addEach(row.words, meaning{cue: row.cue})
	}
	for kind, words := range kindWords {
		v.addEach(words, meaning{topic: kind})
	}
	v.addEach("per 1,000, 90th percentile, 99th percentile", meaning{})
	s := sources.Summary
	tags := s.Method.Tags
	texts := []string{s.Question, s.Study}
	for _, event := range s.Method.Events {
		texts = append(texts, event.Label)
	}
	if t := sources.Trend; t != nil {
		tags = slices.Concat(tags, t.Tags)
		for _, name := range t.Searches {
			v.add(name, meaning{search: name})
		}
	}
	v.addSearches(s)
	for name := range s.Organizations {
		v.add(name, meaning{search: name})
	}
	for _, tag := range tags {
		v.addTag(tag)
		texts = append(texts, tag.Label)
	}
	for _, text := range texts {
		for _, versioned := range versionedName.FindAllString(text, -1) {
			v.add(versioned, meaning{})
		}
	}
	return v
}

// versionedName finds names such as Veo 3.1.
var versionedName = regexp.MustCompile(`\p{Lu}\pL+ \d{1,2}(?:\.\d+)?\b`)

// addSearches knows a search by its name, and by the words that only its query has.
func (v *vocabulary) addSearches(s *summary.Summary) {
	askedBy := map[string][]string{}
	for name, search := range s.Searches {
		v.add(name, meaning{search: name})
		for _, word := range queries.Words(search.Query) {
			word = strings.Trim(word, "@*")
			if !slices.Contains(askedBy[word], name) {
				askedBy[word] = append(askedBy[word], name)
			}
		}
	}
	for word, searches := range askedBy {
		if len(searches) == 1 {
			v.add(word, meaning{search: searches[0]})
		}
	}
}

// addTag knows a tag by its name, its label, each telling word of those, and its keywords.
func (v *vocabulary) addTag(tag summary.Tag) {
	means := meaning{topic: topic{tagTopic, tag.Name}}
	v.add(tag.Name, means)
	v.add(tag.Label, means)
	v.add(tag.Group, meaning{cue: inGroup})
	for _, word := range wordsOf(tag.Name + " " + tag.Label) {
		taken := slices.ContainsFunc(v.phrases[word.stem], func(m meaning) bool { return m.cue&measures != 0 })
		if len(word.text) >= 3 && word.text[0] > '9' && !taken && !slices.Contains(commonWords, word.text) {
			v.add(word.text, means)
		}
	}
	for _, keyword := range tag.Keywords {
		v.add(keyword, means)
		prefix, open := strings.CutSuffix(names.Fold(keyword), "*")
		if open && len(prefix) >= shortestPrefix {
			v.prefixes[prefix] = append(v.prefixes[prefix], means)
		}
	}
}

const shortestPrefix = 4

func (v *vocabulary) addLanguage(code string) topic {
	language := topic{languageTopic, code}
	v.add(strings.TrimPrefix(report.Language(code), "an "), meaning{topic: language})
	return language
}

func (v *vocabulary) addEach(phrases string, means meaning) {
	for phrase := range strings.SplitSeq(phrases, ", ") {
		v.add(phrase, means)
	}
}

func (v *vocabulary) add(phrase string, means meaning) {
	// A bare number is a figure, whatever else it may be called.
	if strings.Trim(phrase, "0123456789.,* ") == "" {
		return
	}
	words := wordsOf(phrase)
	key := keyOf(words)
	if !slices.Contains(v.phrases[key], means) {
		v.phrases[key] = append(v.phrases[key], means)
	}
	v.longest = max(v.longest, len(words))
}

// A word is one of a text's, in lower case and without its ending.
type word struct {
	span
	text, stem string
}

func wordsOf(text string) []word {
	var words []word
	for _, token := range names.AppendTokens(nil, strings.ReplaceAll(text, "_", " ")) {
		if token.Kind != names.Link {
			folded := names.Fold(token.In(text))
			words = append(words, word{span{token.Start, token.End}, folded, stemOf(folded)})
		}
	}
	return words
}

func stemOf(word string) string {
	const shortestStem = 3
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		stem, found := strings.CutSuffix(word, ending)
		if found && len(stem) >= shortestStem {
			return stem
		}
	}
	return word
}

func keyOf(words []word) string {
	stems := make([]string, len(words))
	for i := range words {
		stems[i] = words[i].stem
	}
	return strings.Join(stems, " ")
}

var (
	// These words tell a search from a tag of the same name, and what is compared with from what is described.
	beforeSearch     = strings.Fields("in search within among for")
	beforeTag        = strings.Fields("mention mentions mentioned mentioning topic tag")
	beforeComparison = strings.Fields("than below above behind unlike")
)

// mentionsIn finds the longest phrase that starts at each word. No search or tag is found inside another's name.
func (v *vocabulary) mentionsIn(text string) []mention {
	var found []mention
	words := wordsOf(text)
	nameEnd := 0
	// The word "day" in "posts a day" counts no days.
	rateEnd := 0
	for i, first := range words {
		before := ""
		if i > 0 {
			before = words[i-1].text
		}
		cued := first.end <= rateEnd
		named := false
		for n := min(v.longest, len(words)-i); n > 0; n-- {
			at := span{first.start, words[i+n-1].end}
			meanings := v.meaningsOf(words[i : i+n])
			isCue := func(m meaning) bool { return m.cue != 0 }
			for _, m := range meanings {
				if isCue(m) && !cued {
					found = append(found, mention{span: at, meaning: m})
				}
				if m.cue&perDay != 0 {
					rateEnd = max(rateEnd, at.end)
				}
			}
			cued = cued || slices.ContainsFunc(meanings, isCue)
			meanings = slices.DeleteFunc(meanings, isCue)
			if len(meanings) > 0 && !named && at.end > nameEnd {
				found = append(found, weigh(at, meanings, before)...)
				named = true
				nameEnd = at.end
			}
		}
	}
	weakenCompounds(text, found)
	return found
}

func (v *vocabulary) meaningsOf(words []word) []meaning {
	meanings := slices.Clone(v.phrases[keyOf(words)])
	if len(words) == 1 {
		for end := shortestPrefix; end <= len(words[0].text); end++ {
			meanings = append(meanings, v.prefixes[words[0].text[:end]]...)
		}
	}
	return meanings
}

// weigh makes mentions of a phrase's meanings, in the light of the word before it.
func weigh(at span, meanings []meaning, before string) []mention {
	isSearch := func(m meaning) bool { return m.search != "" }
	isTag := func(m meaning) bool { return m.topic.sort == tagTopic }
	ambiguous := slices.ContainsFunc(meanings, isSearch) && slices.ContainsFunc(meanings, isTag)
	switch {
	case ambiguous && slices.Contains(beforeSearch, before):
		meanings = slices.DeleteFunc(meanings, isTag)
		ambiguous = false
	case ambiguous && slices.Contains(beforeTag, before):
		meanings = slices.DeleteFunc(meanings, isSearch)
		ambiguous = false
	}
	weak := ambiguous || slices.Contains(beforeComparison, before)
	mentions := make([]mention, len(meanings))
	for i, m := range meanings {
		mentions[i] = mention{span: at, meaning: m, weak: weak, ambiguous: ambiguous}
	}
	return mentions
}

// weakenCompounds takes a tag that stands right before a search for part of the search's description.
func weakenCompounds(text string, mentions []mention) {
	for i := range mentions {
		tag := &mentions[i]
		follows := func(m mention) bool { return m.search != "" && m.start == tag.end+1 && text[tag.end] == ' ' }
		if tag.topic.sort == tagTopic && slices.ContainsFunc(mentions[i:min(len(mentions), i+8)], follows) {
			tag.weak = true
		}
	}
}
