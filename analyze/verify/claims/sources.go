package claims

import (
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

var (
	money          = fact{unit: dollars}
	measureOfCount = map[string]cue{"likes": likes, "views": views, "reposts": reposts, "replies": replies}
	cueOfDirection = map[summary.Verdict]cue{summary.Up: rose, summary.Down: fell}
)

func (all *facts) addStudy(study *queries.Study) {
	prices := study.Prices
	all.add(money, prices.USD(study.Budget), prices.USD(study.MonthlyBudget), prices.USD(prices.Page(1)),
		prices.USD(prices.Page(1000)), prices.XAPIUSDPerPost)
	all.count(fact{}, credits, int(study.Budget), int(study.MonthlyBudget), int(prices.CreditsPerPost))
	for _, price := range prices.Tokens {
		all.add(money.needing(tokens), price.Input, price.Output, price.CacheWrite, price.CacheRead)
	}
	for _, search := range study.Searches {
		all.count(fact{search: search.Name}, setting, search.SettleHours)
	}
}

func (all *facts) addSummary(s *summary.Summary) {
	all.addDates(dateOf(calendar.DayOf(s.Started.Unix())))
	all.addMethod(s.Method)
	all.addCost(fact{}, s.Cost.Cost)
	all.count(fact{}, posts, s.Cost.Posts())
	for sample, cost := range s.Cost.Samples {
		all.addCost(fact{search: searchOf(s, sample)}, cost)
	}
	for name, search := range s.Searches {
		all.addSearch(fact{search: name}, search)
	}
	for name, organization := range s.Organizations {
		all.addSample(fact{search: name}, &organization.Sample)
		all.number(fact{search: name}.counting(days), organization.SpanDays)
	}
	for _, ratio := range s.Ratios {
		f := fact{search: ratio.Of, otherSearch: ratio.To}
		all.ratio(f, ratio.Ratio)
		all.number(f.in(multiple), ratio.SpanRatio)
		all.add(f.counting(days), ratio.Days)
	}
	if s.Tokens != nil {
		all.number(money, s.Tokens.USD)
		for _, used := range s.Tokens.Usage {
			all.number(money, used.USD)
			all.count(fact{}, requests, int(used.Requests))
			all.count(fact{}, tokens, int(used.Input), int(used.Output), int(used.CacheWrite), int(used.CacheRead))
		}
	}
	all.addFindings(s.Findings)
}

// searchOf returns the search that a sample belongs to, or "" for an organization's.
func searchOf(s *summary.Summary, sample string) string {
	for _, name := range s.Method.Searches {
		search := queries.Search{Name: name}
		if sample == search.SampleName(queries.Latest) || sample == search.SampleName(queries.Top) {
			return name
		}
	}
	return ""
}

func (all *facts) addMethod(m summary.Method) {
	all.add(fact{unit: fraction, needs: confidence}, m.Confidence)
	all.add(fact{unit: percentile}, 50, 90, 99)
	all.count(fact{}, authors, m.MinAuthors)
	all.count(fact{}.of(topic{kindTopic, summary.MakeupTopAccounts}), authors, topAccounts)
	all.count(fact{needs: leftOut}, posts, m.Excluded, m.Erased)
	all.count(fact{}, things, len(m.Searches), len(m.Tags))
	for _, reading := range m.Samples {
		all.addWindow(reading.Window)
		all.count(fact{}, pages, reading.Pages)
		all.count(fact{needs: leftOut}, posts, reading.Strays)
		all.count(fact{}, days, reading.Days.Counted, reading.Days.Sampled, reading.Days.Unread, reading.Days.Reused)
	}
	for _, event := range m.Events {
		all.addDates(dateOf(event.Date))
	}
}

// These two numbers are part of the names of a summary's figures.
const (
	topAccounts = 10
	recentDays  = 35
)

func (all *facts) addCost(f fact, c summary.Cost) {
	all.add(f.in(dollars), c.USD, c.XAPIUSD, c.HeldUSD)
	all.number(f.in(dollars), c.USDPer1000UniquePosts)
	all.count(f, credits, int(c.Credits), int(c.HeldCredits))
	all.number(f.counting(credits), c.CreditsPerUniquePost)
	all.count(f, requests, c.Requests, c.FailedAttempts)
	all.count(f, pages, c.EmptyPages, c.ReusedPages)
	all.count(f, posts, c.UniquePosts)
	all.count(f.needing(spending), posts, c.PostsReturned, c.ReusedPosts)
	all.count(f.needing(leftOut), measures, c.Duplicates)
}

func (all *facts) addSearch(f fact, s *summary.Search) {
	all.count(f, posts, s.Posts)
	all.number(f.counting(authors), s.Authors)
	all.estimate(f.in(fraction), s.VolumeShare)
	all.addTags(f, s.Tags)
	all.addTags(f.needing(inGroup), s.Groups)
	all.addTags(f.needing(perAccount), s.PerAccount.Tags)
	all.estimate(f.counting(likes).needing(perAccount), s.PerAccount.Likes)
	for code, share := range s.Languages {
		all.share(f.of(all.words.addLanguage(code)), share)
	}
	for kind, share := range s.Makeup {
		all.share(f.of(topic{kindTopic, kind}), share)
	}
	for tag, accuracy := range s.Labels {
		ofTag := f.of(topic{tagTopic, tag}).in(fraction)
		all.estimate(ofTag.needing(precision), accuracy.Precision)
		all.estimate(ofTag.needing(recall), accuracy.Recall)
		all.estimate(ofTag.needing(corrected), accuracy.Corrected)
		all.count(f.needing(labelled), posts, accuracy.Labelled, accuracy.MoreNeeded)
	}
	for _, comparison := range s.Comparisons {
		compared := f.of(all.topicOf(comparison)).needing(likes)
		all.ratio(compared, comparison.Ratio)
		all.ratio(compared.needing(sameAuthor), comparison.SameAuthor)
	}
	for _, dropped := range s.Dropped {
		all.number(f.counting(posts).needing(leftOut), dropped.Posts)
	}
	if s.Top != nil {
		top := f
		if s.Latest != nil {
			top = f.needing(topSample)
		}
		all.addSample(top, s.Top)
	}
	if s.Latest != nil {
		all.addLatest(f, s.Latest)
	}
}

func (all *facts) topicOf(c summary.Comparison) topic {
	switch c.By {
	case summary.ByTag:
		return topic{tagTopic, c.Name}
	case summary.ByLanguage:
		return all.words.addLanguage(c.Name)
	default:
		return media
	}
}

func (all *facts) addTags(f fact, shares map[string]summary.Share) {
	for tag, share := range shares {
		all.share(f.of(topic{tagTopic, tag}), share)
	}
}

func (all *facts) addSample(f fact, s *summary.Sample) {
	all.addSampleTotals(f, s)
	all.addTags(f, s.Tags)
}

func (all *facts) addSampleTotals(f fact, s *summary.Sample) {
	all.count(f, posts, s.Posts)
	all.share(f.of(media), s.Media)
	all.addEngagement(f, &s.Engagement)
	all.addEngagement(f.needing(settled), &s.Settled)
}

func (all *facts) addEngagement(f fact, e *summary.Engagement) {
	for _, metric := range e.Metrics() {
		counted := f.counting(measureOfCount[metric.Name])
		all.estimate(counted, metric.P50)
		all.estimate(counted.needing(p90), metric.P90)
		all.estimate(counted.needing(p99), metric.P99)
	}
}

func (all *facts) addLatest(f fact, l *summary.Latest) {
	all.addSampleTotals(f, &l.Sample)
	all.addTags(f.needing(latestSample), l.Tags)
	daily := f.counting(posts).needing(perDay)
	all.estimate(daily, l.PerDay)
	all.number(daily, l.SpanPerDay)
	if l.UsualDay != nil {
		all.add(f.counting(posts).needing(usual), l.UsualDay.Low, l.UsualDay.High)
	}
	all.number(f.counting(days), l.SpanDays)
	all.count(f, days, l.WholeDays, recentDays)
	all.share(f.needing(days|latestSample), l.Last35Days)
	all.addWindow(l.Window)
	for _, day := range l.Days {
		all.addDay(f, day)
	}
	if l.Change != nil {
		all.addChange(f, *l.Change)
	}
}

func (all *facts) addDay(f fact, day summary.Day) {
	all.addDates(dateOf(day.Date))
	if day.Posts != nil {
		f.window = calendar.Window{From: day.Date, To: day.Date + 1}
		all.estimate(f.counting(posts), estimate.Estimate{Value: *day.Posts, Low: day.Low, High: day.High})
	}
}

func (all *facts) addChange(f fact, c summary.Change) {
	all.count(fact{}, days, c.Days)
	f.isChange = true
	all.ratio(f, c.Ratio)
	if c.Detectable > 0 {
		all.ratio(f.needing(detectable), estimate.Estimate{Value: c.Detectable})
	}
	for _, rate := range []summary.Number{c.Before, c.After} {
		if rate.Known() {
			all.add(f.counting(posts).needing(perDay), rate.Value)
			all.add(f.counting(posts), rate.Value*float64(c.Days))
		}
	}
}

// addFindings takes the figures of the findings over time from their own sentences. The others only repeat a summary.
func (all *facts) addFindings(findings []summary.Finding) {
	for _, finding := range findings {
		if !finding.Kind.OverTime() {
			continue
		}
		f := fact{search: finding.Search, isChange: true}
		switch finding.Kind {
		case summary.TopicChange:
			f.topic = topic{tagTopic, finding.Name}
		case summary.LanguageChange:
			f.topic = all.words.addLanguage(finding.Name)
		default:
		}
		if finding.Before.Known() && finding.After.Known() && finding.Before.Value > 0 {
			all.add(f.in(multiple), finding.After.Value/finding.Before.Value)
		}
		claims, dates := all.words.read(Text{Content: finding.Text})
		for _, d := range dates {
			all.addDates(d.first, d.last)
		}
		for _, c := range claims {
			stated := f.in(c.unit)
			// What follows a spike is a fall, so its figures go with either word.
			if finding.Kind != summary.Spike && c.sign == 0 {
				stated.direction = cueOfDirection[finding.Direction]
			}
			if c.unit == plain {
				named, _ := c.reach.nearest(func(m mention) bool { return m.cue&measures&^(days|weeks) != 0 })
				stated.measure = (cuesOf(named) | cuesOf(c.reach[0])) & measures
			}
			if c.unit == plain && finding.Kind == summary.Spike {
				// Its sentence goes on to name sorts of post, which are not what it counts.
				stated.measure |= posts
			}
			all.add(stated, c.value)
		}
	}
}

func (all *facts) addTrend(t *summary.Trend) {
	all.add(money, t.Spend.USD, t.Spend.HeldUSD)
	all.count(fact{}, credits, int(t.Spend.Credits))
	all.count(fact{}, things, len(t.Runs))
	for _, event := range t.Events {
		all.addDates(dateOf(event.Date))
	}
	for _, name := range t.Searches {
		f := fact{search: name}
		series := t.Series[name]
		for _, day := range series {
			all.addDay(f, day.Day)
		}
		if len(series) > 0 {
			all.addWindow(calendar.Window{From: series[0].Date, To: series[len(series)-1].Date + 1})
		}
		all.addChange(f, t.Changes[name])
		all.addPeriods(f, t.Periods[name])
	}
	all.addFindings(t.Findings)
}

func (all *facts) addPeriods(f fact, periods []summary.Period) {
	// wholeSeen counts the whole weeks and months that are later than the one in hand.
	wholeSeen := map[calendar.Unit]int{}
	for _, period := range slices.Backward(periods) {
		f.window = period.Window
		f.recency = 0
		switch wholeSeen[period.By] {
		case 0:
			f.recency = lastPeriod
		case 1:
			f.recency = lastPeriod | earlier
		}
		switch {
		case f.recency == 0:
		case period.By == calendar.Week:
			f.recency |= weeks
		default:
			f.recency |= month
		}
		if period.Whole() {
			wholeSeen[period.By]++
		}
		for _, figure := range period.Figures {
			all.addPeriodFigure(f, figure, period.Read)
		}
	}
}

func (all *facts) addPeriodFigure(f fact, figure summary.Figure, daysRead int) {
	tagged := f.of(topic{tagTopic, figure.Name})
	e := figure.Estimate
	switch figure.Measure {
	case summary.Posts:
		all.addTotal(f, e, daysRead)
	case summary.TagPosts:
		all.addTotal(tagged, e, daysRead)
	case summary.PostsShare:
		all.estimate(f.in(fraction), e)
	case summary.PostsRatio:
		f.otherSearch = figure.Name
		all.estimate(f.in(multiple), e)
	case summary.TagShare:
		all.estimate(tagged.in(fraction), e)
	case summary.GroupShare:
		all.estimate(tagged.in(fraction).needing(inGroup), e)
	case summary.PerAccountShare:
		all.estimate(tagged.in(fraction).needing(perAccount), e)
	case summary.LanguageShare:
		all.estimate(f.of(all.words.addLanguage(figure.Name)).in(fraction), e)
	case summary.Makeup:
		all.estimate(f.of(topic{kindTopic, figure.Name}).in(fraction), e)
	case summary.Median:
		all.estimate(f.counting(measureOfCount[figure.Name]), e)
	case summary.PerAccountMedian:
		all.estimate(f.counting(likes).needing(perAccount), e)
	}
}

// addTotal adds a period's posts, in all and by the day.
func (all *facts) addTotal(f fact, total estimate.Estimate, daysRead int) {
	eachEnd(f.counting(posts), total, func(f fact, value float64) {
		all.add(f, value)
		all.add(f.needing(perDay), value/float64(max(1, daysRead)))
	})
}
