package analyze_test

import (
	"strings"
	"testing"
	"time"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
)

func finds(t *testing.T, s *summary.Summary, wanted string) {
	t.Helper()
	var texts []string
	for _, f := range s.Findings {
		texts = append(texts, f.Text)
	}
	if all := strings.Join(texts, "\n"); !strings.Contains(all, wanted) {
		t.Errorf("no finding says %q:\n%s", wanted, all)
	}
}

func TestTopicOfTheQueryIsSaidToBeLeftOutOfTheRanking(t *testing.T) {
	list := posts(0, 60, func(n int, p *saved) {
		p.Text = "apples" + map[bool]string{true: " cost"}[n < 30] + map[bool]string{true: " bugs"}[n < 6]
	})
	s, _ := analyzed(t, "tags.fruit.keywords = ['apples']\ntags.bugs.keywords = ['bugs']\n", file{"a", list})
	finds(t, s, "In a, apart from what the query asks for, the most common topic is “cost” at 50%")
}

func TestAShareNamesWhatItIsAShareOf(t *testing.T) {
	list := posts(0, 300, func(n int, p *saved) {
		if n < 40 {
			p.Language = "zh"
		}
		onCost(0, 30)(n, p)
	})
	s, _ := analyzed(t, "language = 'zh'\n", file{"a", list})
	finds(t, s, "of the 40 posts read in Chinese")
}

func TestCompetitorsLeadWithTheirShares(t *testing.T) {
	every := func(hours, count, firstID int) []saved {
		return posts(firstID, firstID+count, func(n int, p *saved) {
			p.Time = noon.Add(-time.Duration((n-firstID)*hours) * time.Hour)
		})
	}
	// Over the same 48 hours the three have 48, 24 and 8 posts.
	s, _ := analyzed(t, "", file{"a", every(1, 49, 0)}, file{"b", every(2, 25, 100)}, file{"one", every(6, 9, 200)})
	equal(t, "the first finding", s.Findings[0].Kind, summary.VolumeShares)
	for _, part := range []string{"a had 60%", "b had 30%", "one had 10%"} {
		finds(t, s, part)
	}
}

func TestALongImportIsAveragedAndExact(t *testing.T) {
	s, _ := analyzed(t, "", file{"a", posts(0, 24*20+1, nil)})
	finds(t, s, "The search a averaged at least 24 posts a day, 30 April to 20 May 2026. A usual day had 24 to 24.")
}

func TestAHeadlineThatOneAccountMakesSaysSo(t *testing.T) {
	// One account writes 200 posts on cost. Of the 100 others, 10 write on cost and 50 on speed.
	list := posts(0, 300, func(n int, p *saved) {
		switch {
		case n >= 100:
			p.Text, p.Author = "cost", by(100)
		case n < 10:
			p.Text = "cost"
		case n < 60:
			p.Text = "speed"
		}
	})
	s, _ := analyzed(t, "tags.speed.keywords = ['speed']\n", file{"a", list})
	equal(t, "cost by post", s.Searches["a"].Tags["cost"].Value, 0.7)
	equal(t, "cost by account", s.Searches["a"].PerAccount.Tags["cost"].Value, estimate.Round(11.0/101))
	finds(t, s, "Counting each account once, “speed” leads instead, at 50%.")
}

func TestOneOfAThingReadsWell(t *testing.T) {
	s, _ := analyzed(t, "", file{"a", posts(0, 1, nil)})
	finds(t, s, "The search a holds 1 post, too little to give a rate.")

	aDay := posts(0, 25, func(_ int, p *saved) { p.Author = by(1) })
	s, _ = analyzed(t, "min_authors = 1\n", file{"a", aDay}, file{"b", aDay})
	finds(t, s, "over the 1 day that")
}
