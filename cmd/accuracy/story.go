package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/classify/inspect"
	"xstudy/classify/phrases"
	"xstudy/collect/simulator"
	"xstudy/queries/calendar"
)

// The story's weeks, counted from 0. The phrases come in its last.
const (
	storyWeeks  = 20
	stepWeek    = 10
	topicWeek   = 13
	risingTag   = "violins"
	popularTag  = "yachts"
	phraseShare = 0.4
)

var spikeWeeks = []int{4, 6, 8, 14, 16}

var causes = []struct {
	planted simulator.Cause
	named   summary.Cause
}{
	{simulator.Broad, summary.Broad},
	{simulator.Copies, summary.Copies},
	{simulator.FewAccounts, summary.FewAccounts},
	{simulator.Reposts, summary.Reposts},
	{simulator.OffTopic, summary.OffTopic},
}

var plantedPhrases = []struct{ name, language, text string }{
	{"English", "en", "turbo widget"}, {"Japanese", "ja", "自動翻訳"}, {"Chinese", "zh", "语音助手"},
}

// A story is a trial of twenty bursty weeks with planted events: five spikes, a doubling, a topic that rises, three
// new phrases, a tag that only popular accounts use, and media that triples likes.
type story struct {
	perDay float64
	pages  int

	spikesFound, rightCauses, topicLeads, popularHelps, mediaHelps, spikesVanish, toldTwice *figure
	// byCause follows causes, and phrases follows plantedPhrases.
	byCause, phrases []*figure
}

func storyTrial(name string, perDay float64, pages int) trial {
	t := trial{name: name}
	add := func(what string, want target) *figure {
		f := &figure{what: what, target: want}
		t.figures = append(t.figures, f)
		return f
	}
	s := &story{perDay: perDay, pages: pages}
	s.spikesFound = add("Spikes of four times the usual that are found", target{})
	s.rightCauses = add("Those spikes found and given the right cause", atLeast(0.9))
	for _, cause := range causes {
		s.byCause = append(s.byCause, add(fmt.Sprintf("The same, where the cause is `%s`", cause.named), target{}))
	}
	s.topicLeads = add("A topic that goes from 5% to 30% leads the topic findings", atLeast(0.9))
	for _, phrase := range plantedPhrases {
		s.phrases = append(s.phrases, add("A new "+phrase.name+" phrase is in the top five of `why`", atLeast(0.9)))
	}
	s.popularHelps = add("A tag that only popular accounts use is said to help a post", atMost(0.07))
	s.mediaHelps = add("Media that triples likes is said to help a post", atLeast(0.9))
	s.spikesVanish = add("Spikes that are gone a week later", atMost(0))
	s.toldTwice = add("Planted spikes, steps and topics that weekly digests tell twice", atMost(0))
	t.observe = s.observe
	return t
}

// storyDay is the Monday of one of the story's weeks.
func (l *lab) storyDay(number int) calendar.Day {
	return l.last(storyWeeks*week).From + calendar.Day(number*week)
}

// spikeDay gives each cause every weekday and every one of the weeks, as the seed goes up.
func (l *lab) spikeDay(cause int) calendar.Day {
	return l.storyDay(spikeWeeks[(cause+l.seed)%len(spikeWeeks)]) + calendar.Day((cause+l.seed)%week)
}

func (s *story) observe(ctx context.Context, l *lab) error {
	topic, tagged := s.plant(l)
	l.serve(topic)
	read, err := l.follow(ctx, window(topic.Query, storyWeeks*week, s.pages)+tagsFor(tagged))
	if err != nil {
		return err
	}
	s.checkComparisons(l, read)
	err = s.checkFindings(l, read)
	if err != nil {
		return err
	}
	err = s.checkDigests(l, read)
	if err != nil {
		return err
	}
	return s.checkPhrases(ctx, l, read)
}

// plant gives the story's topic, and those of its themes that the study has tags for.
func (s *story) plant(l *lab) (topic simulator.Topic, tagged []simulator.Theme) {
	rising := simulator.Keyword(risingTag, 0.05)
	rising.Moves = []simulator.Move{{From: l.storyDay(topicWeek).Time(), Share: 0.3}}
	popular := simulator.Keyword(popularTag, 0.4)
	popular.PopularOnly = true
	tagged = slices.Concat(simulator.FlatThemes()[:10], []simulator.Theme{rising, popular})

	topic = simulator.Realistic("story", s.perDay)
	topic.MediaLikes = 3
	topic.StepAt = l.storyDay(stepWeek).Time()
	topic.StepBy = 2
	topic.Themes = slices.Clone(tagged)
	for _, p := range plantedPhrases {
		topic.Themes = append(topic.Themes, simulator.Phrase(p.text, p.language, l.last(week).From.Time(), phraseShare))
	}
	// The simulator multiplies a day's own level, which drifts away from the usual.
	l.serve(topic)
	for i, cause := range causes {
		day := l.spikeDay(i)
		times := 4 * usualOn(topic, day) / l.service.Expected(topic.Query, day.Time())
		topic.Spikes = append(topic.Spikes, simulator.Spike{Day: day.Time(), Times: times, Cause: cause.planted})
	}
	return topic, tagged
}

func (s *story) checkFindings(l *lab, read *series) error {
	found, err := read.findings(l.last(storyWeeks*week), finding.Examine(read.posts, read.Study.MinAuthors))
	if err != nil {
		return err
	}
	for i, cause := range causes {
		spikes := spikesOn(found, l.spikeDay(i))
		right := len(spikes) > 0 && spikes[0].Cause == cause.named
		l.count(s.spikesFound, len(spikes) > 0)
		l.count(s.rightCauses, right)
		l.count(s.byCause[i], right)
	}
	topics := ofKind(found, summary.TopicChange)
	l.count(s.topicLeads, len(topics) > 0 && topics[0].Name == risingTag && topics[0].Direction == summary.Up)
	return nil
}

// checkComparisons takes either verdict as saying that the tag helps, and needs both to say so of media.
func (s *story) checkComparisons(l *lab, read *series) {
	var popularHelps, mediaHelps bool
	for _, c := range read.posts.Comparisons() {
		switch {
		case c.By == summary.ByMedia:
			mediaHelps = c.Verdict == summary.Higher && c.SameAuthorVerdict == summary.Higher
		case c.Name == popularTag:
			popularHelps = c.Verdict == summary.Higher || c.SameAuthorVerdict == summary.Higher
		}
	}
	l.count(s.popularHelps, popularHelps)
	l.count(s.mediaHelps, mediaHelps)
}

func (s *story) checkDigests(l *lab, read *series) error {
	mondays, err := read.mondays(l.last(storyWeeks * week))
	if err != nil {
		return err
	}
	var told, earlier []summary.Finding
	for _, m := range mondays {
		for _, spike := range ofKind(earlier, summary.Spike) {
			l.count(s.spikesVanish, len(spikesOn(m.found, spike.From)) == 0)
		}
		earlier = m.found
		told = append(told, m.told...)
	}
	for i := range causes {
		l.count(s.toldTwice, len(spikesOn(told, l.spikeDay(i))) > 1)
	}
	const reach = 4 * week
	l.count(s.toldTwice, risesNear(told, summary.Step, "", l.storyDay(stepWeek), reach) > 1)
	l.count(s.toldTwice, risesNear(told, summary.TopicChange, risingTag, l.storyDay(topicWeek), reach) > 1)
	return nil
}

func (s *story) checkPhrases(ctx context.Context, l *lab, read *series) error {
	why, err := read.Why(ctx, inspect.Filter{Window: l.last(week)})
	if err != nil {
		return err
	}
	rising := why.Searches[0].Phrases
	rising = rising[:min(len(rising), 5)]
	for i, planted := range plantedPhrases {
		shows := func(rise phrases.Rise) bool { return strings.Contains(rise.Words, planted.text) }
		l.count(s.phrases[i], slices.ContainsFunc(rising, shows))
	}
	return nil
}
