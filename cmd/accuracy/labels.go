package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"slices"
	"strconv"

	"xstudy/classify"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

var (
	correctedShares = &figure{what: "Shares corrected by 200 labels that hold the true share", target: atLeast(0.9)}
	keywordShares   = &figure{what: "The keywords' own shares that hold it"}
)

// labelTrial has keywords miss half of a topic and catch decoys, and fills in the sheet from the truth.
func labelTrial() trial {
	return trial{name: "labels", observe: observeLabels, figures: []*figure{correctedShares, keywordShares}}
}

func observeLabels(ctx context.Context, l *lab) error {
	const days, labelled = 2 * week, 200
	topic := simulator.Realistic("topic", 180)
	topic.Themes = []simulator.Theme{{
		Name: "sea", Share: 0.35, HourSwing: 0.4, Wordings: []string{"lighthouse"},
		Hidden: []string{"beacon"}, HiddenShare: 0.5, Decoys: []string{"lighthouse"}, DecoyShare: 0.08,
	}}
	l.serve(topic)
	run, study, err := l.collect(ctx, window("topic", days, defaultPages)+"[tags.sea]\nkeywords = ['lighthouse']\n")
	if err != nil {
		return err
	}
	_, err = classify.DrawLabels(ctx, run, study, labelled, "")
	if err != nil {
		return err
	}
	posts := l.truth("topic", l.last(days))
	answers := map[string]string{}
	for _, p := range posts {
		answers["p"+strconv.FormatUint(p.ID, 10)] = strconv.FormatBool(slices.Contains(p.Themes, "sea"))
	}
	err = fillSheet(run, answers)
	if err != nil {
		return err
	}
	s, err := summarize(ctx, run, study)
	if err != nil {
		return err
	}
	truth := countThemes(posts)["sea"] / float64(len(posts))
	l.checkInterval(keywordShares, s.Searches["topic"].Tags["sea"].Estimate, truth)
	l.checkInterval(correctedShares, s.Searches["topic"].Labels["sea"].Corrected, truth)
	return nil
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
	err = csv.NewWriter(&filled).WriteAll(rows)
	if err != nil {
		return err
	}
	return run.WriteFile(store.SheetFile, filled.Bytes())
}
