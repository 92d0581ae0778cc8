package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"time"

	"xstudy/classify"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

const (
	labelDays  = 14
	labelPosts = 200
)

type labelResult struct {
	keyword, corrected bool
}

// labelTrial has keywords miss half of a topic and catch decoys, and fills in the sheet from the truth.
func labelTrial(ctx context.Context, worlds int) ([]finding, error) {
	topics := func(time.Time) []simulator.Topic {
		return []simulator.Topic{{Query: "topic", PerDay: 180, Cycle: 0.6, WeekendDip: 0.3, Bursts: true, Themes: []simulator.Theme{{
			Name: "sea", Share: 0.35, HourSwing: 0.4, Wordings: []string{"lighthouse"},
			Hidden: []string{"beacon"}, HiddenShare: 0.5, Decoys: []string{"lighthouse"}, DecoyShare: 0.08,
		}}}}
	}
	results, err := overWorlds(worlds, topics, func(l *lab) (labelResult, error) { return measureLabels(ctx, l) })
	if err != nil {
		return nil, err
	}
	return []finding{
		atLeast("A share corrected by 200 labels holds the true share", fraction(results, func(r labelResult) bool { return r.corrected }), 0.9),
		{what: "The uncorrected keyword share holds it", measured: percent(fraction(results, func(r labelResult) bool { return r.keyword }))},
	}, nil
}

func measureLabels(ctx context.Context, l *lab) (labelResult, error) {
	run, study, err := l.collect(ctx, window("topic", labelDays, 2)+"[tags.sea]\nkeywords = ['lighthouse']\n")
	if err != nil {
		return labelResult{}, err
	}
	if _, err := classify.DrawLabels(ctx, run, study, labelPosts, ""); err != nil {
		return labelResult{}, err
	}
	posts, onTopic := l.truth("topic", labelDays), func(p simulator.Post) bool { return slices.Contains(p.Themes, "sea") }
	answers := map[string]string{}
	for _, p := range posts {
		answers["p"+strconv.FormatUint(p.ID, 10)] = strconv.FormatBool(onTopic(p))
	}
	if err := fillSheet(run, answers); err != nil {
		return labelResult{}, err
	}
	s, err := summarize(ctx, run, study)
	if err != nil {
		return labelResult{}, err
	}
	search, truth := s.Searches["topic"], fraction(posts, onTopic)
	return labelResult{holds(search.Tags["sea"].Estimate, truth), holds(search.Labels["sea"].Corrected, truth)}, nil
}

// fillSheet answers the sheet's one tag, by each row's key.
func fillSheet(run *store.Run, answers map[string]string) error {
	blank, err := os.ReadFile(run.Path(store.SheetFile))
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(bytes.NewReader(blank)).ReadAll()
	if err != nil {
		return err
	}
	for _, row := range rows[1:] {
		row[len(row)-1] = answers[row[0]]
	}
	var filled bytes.Buffer
	if err := csv.NewWriter(&filled).WriteAll(rows); err != nil {
		return err
	}
	return run.WriteFile(store.SheetFile, filled.Bytes())
}
