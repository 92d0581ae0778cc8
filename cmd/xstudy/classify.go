package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/queries"
)

func classifyCommand(a *app) *cobra.Command {
	var studyArg, text string
	command := &cobra.Command{
		Use:   "classify RUN... [--study FILE]",
		Short: "Deduplicate and tag a run's posts",
		Long: `Write each run's table, posts.parquet. Prints the run folder.

With --study, the runs are tagged again with that file's keywords, which costs
nothing. With --explain, nothing is written: it shows which of a study's keywords
hit a sentence, and why. The study is then --study, or the one argument.`,
		Example: `  xstudy classify data/agent-teams/20270102T150405Z
  xstudy classify data/agent-teams/* --study agent-teams
  xstudy classify --study agent-teams --explain "tokens are too costly"`,
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) (err error) {
			var study *queries.Study
			if studyArg != "" {
				study, err = a.pipeline().LoadStudy(studyArg)
				if err != nil {
					return err
				}
			}
			if command.Flags().Changed("explain") {
				return a.explain(study, args, text)
			}
			if len(args) == 0 {
				return misuse("classify needs a run", "give a folder that collect or import printed")
			}
			return eachRun(command.Context(), args, func(run string) error {
				classified, err := a.pipeline().Classify(command.Context(), run, study)
				if err != nil {
					return err
				}
				a.say("classified %s, after dropping %s",
					report.Plural(classified.Posts, "post"), report.Plural(classified.Duplicates, "duplicate"))
				return showPath(a, classified, classified.Path)
			})
		},
	}
	command.Flags().StringVar(&studyArg, "study", "", "tag with this study `FILE` and record it in the run")
	command.Flags().StringVar(&text, "explain", "", "show which keywords hit this `TEXT`")
	return command
}

// eachRun goes on past a run that fails, so that one old run does not hold up the rest, and returns every failure.
func eachRun(ctx context.Context, runs []string, do func(run string) error) error {
	var failures []error
	for _, run := range runs {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		failures = append(failures, do(run))
	}
	return errors.Join(failures...)
}
