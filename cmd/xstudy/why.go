package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/classify/inspect"
	"xstudy/queries/calendar"
)

func whyCommand(a *app) *cobra.Command {
	var flags filterFlags
	command := &cobra.Command{
		Use:   "why STUDY",
		Short: "See what set some days apart from the four weeks before",
		Long: `Set a day, or some days, against the four weeks before: how much was posted and by
whom, copies, tags, languages, the phrases that rose and the most-liked posts. It
ends with a tag to paste into the study, so that the trend follows the new phrase.

It buys nothing. The output is private: do not publish it.`,
		Example: `  xstudy why agent-teams-weekly --day 2026-09-01
  xstudy why agent-teams-weekly --from 2026-09-07 --to 2026-09-13 --search subagents`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			filter, err := flags.filter()
			if err != nil {
				return err
			}
			if filter.Window.Days() == 0 {
				return misuse("why needs the days to explain", "add --day DATE, or --from DATE --to DATE")
			}
			days := inspect.WithWeeksBefore(filter.Window)
			source, err := a.pipeline().InspectHistory(command.Context(), args[0], days)
			if err != nil {
				return err
			}
			why, err := source.Why(command.Context(), filter)
			if err != nil {
				return err
			}
			return show(a, why, func(out io.Writer) { printExplanation(out, why) })
		},
	}
	flags.add(command)
	return command
}

func printExplanation(out io.Writer, why *inspect.Explanation) {
	fmt.Fprintf(out, "%s (UTC), against the four weeks before. This output is private.\n",
		stretches([]calendar.Window{why.Days}))
	for _, c := range why.Searches {
		fmt.Fprintf(out, "\n== %s ==\n", c.Search)
		printVolume(out, c)
		if c.Authors+len(c.Posts) > 0 {
			printContrast(out, c)
		}
	}
	if why.Tag != "" {
		fmt.Fprintln(out, "\n# To follow this, paste at the end of the study and run trend. Reports will then show it.")
		fmt.Fprint(out, why.Tag)
	}
}

func printVolume(out io.Writer, c *inspect.Contrast) {
	if c.PerDay != nil && c.PerDayBefore != nil {
		fmt.Fprintf(out, "%s, against %.1f a day before.\n", volume(c), *c.PerDayBefore)
	} else if c.Days.Read() {
		fmt.Fprintf(out, "%s.\n", volume(c))
	}
	for _, note := range coverageNotes(c.Days) {
		fmt.Fprintln(out, note)
	}
	if c.Days.Read() && len(c.Before.Unread) > 0 {
		fmt.Fprintf(out, "Of the weeks before, nothing is known of %s.\n", stretches(c.Before.Unread))
	}
}

func volume(c *inspect.Contrast) string {
	text := report.Plural(int(c.Days.Posts+0.5), "post")
	switch {
	case c.Days.Sampled > 0:
		text = "About " + text
	case c.Days.Partial+c.Days.Imported > 0:
		text = "At least " + text
	}
	if c.PerDay != nil && c.Days.Counted+c.Days.Sampled+c.Days.Imported+c.Days.Partial > 1 {
		text += fmt.Sprintf(", or %.1f a day", *c.PerDay)
	}
	return text
}

var makeupWords = map[string]string{
	inspect.TopPosters: "by the accounts that posted most",
	inspect.Copies:     "copies of an earlier post",
	inspect.Reposts:    "reposts",
	inspect.Replies:    "replies",
	inspect.OffTopic:   "off topic: none of the query's words",
}

func printContrast(out io.Writer, c *inspect.Contrast) {
	if c.Authors > 0 {
		fmt.Fprintf(out, "The %s in hand came from %s.\n",
			report.Plural(c.Days.Seen, "post"), report.Plural(c.Authors, "account"))
	}
	printShifts(out, "POSTS THAT ARE", c.Makeup, func(name string) string { return makeupWords[name] })
	printPosters(out, c.Posters)
	if len(c.Copied) > 0 {
		fmt.Fprintln(out, "\nPOSTS\tACCOUNTS\tCOPIED TEXT")
	}
	for _, copied := range c.Copied {
		fmt.Fprintf(out, "%d\t%d\t%s\n", copied.Posts, copied.Authors, shortened(copied.Text))
	}
	printShifts(out, "TAG", c.Tags, inert)
	printShifts(out, "LANGUAGE", c.Languages, inert)
	printPhrases(out, c)
	printPosts(out, c.Posts)
}

func printShifts(out io.Writer, title string, shifts []inspect.Shift, word func(string) string) {
	if len(shifts) > 0 {
		fmt.Fprintf(out, "\nSHARE\tBEFORE\t%s\n", title)
	}
	for _, shift := range shifts {
		fmt.Fprintf(out, "%s\t%s\t%s\n", sharePercent(shift.Share), sharePercent(shift.Before), word(shift.Name))
	}
}

func printPhrases(out io.Writer, c *inspect.Contrast) {
	switch {
	case len(c.Phrases) > 0:
		fmt.Fprintln(out, "\nAUTHORS\tSHARE\tBEFORE\tPHRASE THAT ROSE")
	case len(c.Common) > 0:
		fmt.Fprintln(out, "\nAUTHORS\tCOMMON PHRASE (there are no earlier posts to compare with)")
	default:
		fmt.Fprintln(out, "\nNo phrase stands out from the weeks before.")
	}
	for _, rise := range c.Phrases {
		doubt := ""
		if !rise.Clear {
			doubt = "  (could be chance)"
		}
		fmt.Fprintf(out, "%d\t%s\t%s\t%s%s\n",
			rise.Authors, sharePercent(&rise.Share), sharePercent(&rise.Before), rise.Words, doubt)
	}
	for _, phrase := range c.Common {
		fmt.Fprintf(out, "%d\t%s\n", phrase.Authors, phrase.Words)
	}
}

func sharePercent(share *float64) string {
	switch {
	case share == nil:
		return "-"
	case *share > 0 && *share < 0.005:
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100**share)
}
