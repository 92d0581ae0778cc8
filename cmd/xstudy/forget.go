package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/collect/erase"
	"xstudy/collect/store"
)

type forgetOptions struct {
	authors, posts []string
	age            time.Duration
	yes            bool
}

func forgetCommand(a *app) *cobra.Command {
	var opts forgetOptions
	command := &cobra.Command{
		Use:   "forget STUDY (--author HANDLE_OR_ID | --post ID | --older-than AGE)",
		Short: "Erase a person's posts from every run, or delete old runs",
		Long: `--author and --post erase posts from every run of every study in the workspace,
with their reposts, quoted copies and label rows, and blank what points at them.
An affected run's ids.csv is deleted. Tables, reports and trends are rebuilt, and
later runs and imports keep those posts out. What was billed stays on record.
The workspace remembers whom it forgot only as salted hashes, in .xstudy/.

--older-than deletes the study's old run folders whole. Their reports and their
figures in the trend stay; a run that has no report gets one first.

Without --yes it shows what it would do, changes nothing and exits 2, so that a
script cannot take it for done. It cannot be undone. If an erasure is cut short,
the next command finishes it.`,
		Example: `  xstudy forget agent-teams --author @someone          # what would go
  xstudy forget agent-teams --author @someone --yes
  xstudy forget agent-teams --post https://x.com/someone/status/1234567890123456789 --yes
  xstudy forget agent-teams-weekly --older-than 90d --yes`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			switch named := len(opts.authors)+len(opts.posts) > 0; {
			case named && opts.age > 0:
				return misuse("--older-than does not go with --author or --post", "run forget once for each")
			case named:
				return a.forget(command.Context(), args[0], opts)
			case opts.age > 0:
				return a.expire(command.Context(), args[0], opts)
			}
			return misuse("there is nothing to forget", "add --author HANDLE_OR_ID, --post ID or --older-than 90d")
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&opts.authors, "author", nil,
		"an account's `HANDLE_OR_ID`, its profile link, or its name in an imported file; may be repeated")
	flags.StringArrayVar(&opts.posts, "post", nil, "a post's `ID` or link; may be repeated")
	flags.Var(ageFlag(&opts.age), "older-than", "delete the runs that started longer ago than this, such as 90d or 12w")
	flags.BoolVar(&opts.yes, "yes", false, "do it")
	return command
}

func (a *app) forget(ctx context.Context, study string, opts forgetOptions) error {
	request, err := erase.ParseRequest(opts.authors, opts.posts)
	if err != nil {
		return err
	}
	forgotten, err := a.pipeline().Forget(ctx, study, request, opts.yes)
	if err != nil {
		return err
	}
	erased, kept := "erased", "later runs keep them out"
	if !opts.yes {
		erased, kept = "would erase", "later runs would keep them out"
	}
	err = show(a, forgotten, func(out io.Writer) {
		if len(forgotten.Runs) > 0 {
			fmt.Fprintln(out, "RUN\tPOSTS\tNESTED COPIES\tPAGES\tLABEL ROWS\tSTUDY")
		}
		for _, run := range forgotten.Runs {
			fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%s\n", run.Run, run.Posts, run.Copies, run.Pages, run.LabelRows,
				run.Study)
		}
		fmt.Fprintf(out, "%s %s from %s; %s\n",
			erased, report.Plural(forgotten.Posts, "post"), report.Plural(len(forgotten.Runs), "run"), kept)
	})
	if err != nil {
		return err
	}
	if len(forgotten.Runs) == 0 {
		a.say("no run holds them now; unless they were erased before, check the spelling")
	}
	for _, run := range forgotten.Runs {
		if run.Closes {
			a.say("erasure closes the unfinished run %s, which cannot go on without its cursors", run.Run)
		}
	}
	return a.endForget(forgotten.Status, forgotten.OutOfReach, forgotten.Problems)
}

func (a *app) endForget(status store.State, remnants []erase.Remnant, problems []string) error {
	for _, remnant := range remnants {
		if remnant.Path == "" {
			a.say("out of reach: %s", remnant.Why)
		} else {
			a.say("out of reach: %s: %s", remnant.Path, remnant.Why)
		}
	}
	a.sayEach("warning: %s", problems)
	if status == erase.Previewed {
		a.say("nothing was changed; add --yes to do it")
		return exitUsage
	}
	return exitFor(status)
}
