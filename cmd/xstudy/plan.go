package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect"
	"xstudy/queries"
	"xstudy/queries/money"
)

func planCommand(a *app) *cobra.Command {
	var opts pipeline.CollectOptions
	command := &cobra.Command{
		Use:   "plan STUDY",
		Short: "Check a study, and show its cost, its precision and how long it takes",
		Long: `Check a study file, and show what a new run would cost and what earlier runs
already hold. It needs no key and no network.`,
		Example:           "  xstudy plan agent-teams\n  xstudy plan agent-teams-weekly --as-of 2026-09-01",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(_ *cobra.Command, args []string) error {
			study, err := a.pipeline().LoadStudyToBuy(args[0])
			if err != nil {
				return err
			}
			plan, err := a.pipeline().Plan(study, opts)
			if err != nil {
				return err
			}
			return show(a, plan, func(out io.Writer) { printPlan(out, plan, study.Prices, opts.Rate) })
		},
	}
	addWindowFlags(command, &opts)
	return command
}

func printPlan(out io.Writer, plan *pipeline.Planned, prices queries.Prices, rate float64) {
	price := func(c money.Credits) string {
		return fmt.Sprintf("%s (%s credits)", report.USD(prices.USD(c)), report.Count(c))
	}
	row := func(name string, d collect.Demand) {
		window := ""
		if d.Window.Days() > 0 {
			window = fmt.Sprintf("%s, %d of %d days held", report.Dates(d.Window), d.HeldDays, d.Window.Days())
		}
		fmt.Fprintf(out, "%s\t%d\t%s\t%s\t%s\n", name, d.Requests, price(d.Full), price(d.Most), window)
	}
	fmt.Fprintln(out, "SAMPLE\tREQUESTS\tIF PAGES ARE FULL\tAT MOST\tWINDOW")
	for _, demand := range plan.Samples {
		row(demand.Sample, demand)
	}
	row("total", plan.Total)
	fmt.Fprintln(out)
	for _, demand := range plan.Samples {
		if demand.Precision != nil {
			fmt.Fprintf(out, "%s: %s.\n", demand.Sample, describePrecision(demand.Precision))
		}
	}
	fmt.Fprintf(out, "The budget caps this run at %s, failed attempts included.\n", price(plan.Cap))
	if plan.Cap < plan.Total.Full {
		fmt.Fprintln(out, "That does not cover full pages: each sample would get a fair part,",
			"and the run would be partial.")
	}
	fmt.Fprintf(out, "It takes about %s on a free account, and %s on a paid one plus the service's delay.\n",
		time.Duration(plan.FreeSeconds)*time.Second, time.Duration(plan.PaidSeconds)*time.Second)
	if rate > 0 {
		fmt.Fprintf(out, "At %g requests a second it takes about %s.\n", rate, plan.Total.Duration(rate))
	}
}

func describePrecision(p *collect.Precision) string {
	const wording = "a week's total to about ±%.0f%%, or wider if posts come in strong bursts"
	sampled := fmt.Sprintf(wording, 100*p.WeekMargin)
	switch {
	case p.Usual == 0:
		return fmt.Sprintf("days of up to %d posts are counted; a sample of busier ones gives %s",
			p.CountedUpTo, sampled)
	case p.WeekMargin == 0:
		return fmt.Sprintf("its usual %.0f posts a day are counted, so totals are exact", p.Usual)
	}
	return fmt.Sprintf("a sample of its usual %.0f posts a day gives %s", p.Usual, sampled)
}
