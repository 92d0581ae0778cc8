package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/classify/inspect"
)

// shownRunes is how much of a post a table shows. --json gives it all.
const shownRunes = 280

func postsCommand(a *app) *cobra.Command {
	var flags filterFlags
	var limit int
	command := &cobra.Command{
		Use:   "posts STUDY|RUN",
		Short: "Read the posts behind a figure",
		Long: `Show the posts behind a figure, most liked first, and who posted most, so that a
spike can be told from a bot. To drop an account, add it to exclude_authors.

With a study and dates it reads the study's whole history. With a run's folder, or
a study and no dates, it reads that run or the newest. The output is private.`,
		Example: `  xstudy posts agent-teams-weekly --search subagents --day 2026-09-14
  xstudy posts agent-teams-weekly --from 2026-09-01 --to 2026-09-30 --language ja
  xstudy posts agent-teams --tag cost --limit 50`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			filter, err := flags.filter()
			if err != nil {
				return err
			}
			source, err := a.pipeline().Inspect(command.Context(), args[0], filter)
			if err != nil {
				return err
			}
			listing, err := source.List(command.Context(), filter, limit)
			if err != nil {
				return err
			}
			return show(a, listing, func(out io.Writer) { printListing(out, listing) })
		},
	}
	flags.add(command)
	command.Flags().StringVar(&flags.tag, "tag", "", "only posts with this tag")
	command.Flags().Var(countFlag(&limit, 20, 1), "limit", "how many posts to show")
	return command
}

func printListing(out io.Writer, listing *inspect.Listing) {
	if listing.Total != nil {
		fmt.Fprintf(out, "%s from %s. This output is private.\n",
			report.Plural(*listing.Total, "post"), report.Plural(*listing.Authors, "account"))
	}
	for _, note := range coverageNotes(listing.Days...) {
		fmt.Fprintln(out, note)
	}
	printPosts(out, listing.Posts)
	printPosters(out, listing.Posters)
}

func printPosts(out io.Writer, posts []inspect.Post) {
	if len(posts) > 0 {
		fmt.Fprintln(out, "\nLIKES\tTIME (UTC)\tAUTHOR\tID\tTEXT")
	}
	for _, p := range posts {
		likes := "-"
		if p.Repost {
			likes = "repost"
		} else if p.Likes != nil {
			likes = strconv.FormatInt(*p.Likes, 10)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n",
			likes, p.Time.Format("2006-01-02 15:04"), cmp.Or(p.Author, "-"), p.ID, shortened(p.Text))
	}
}

func shortened(text string) string {
	runes := []rune(text)
	if len(runes) > shownRunes {
		return string(runes[:shownRunes]) + "…"
	}
	return text
}

func printPosters(out io.Writer, posters []inspect.Poster) {
	if len(posters) > 0 {
		fmt.Fprintln(out, "\nPOSTS\tWHO POSTED MOST")
	}
	for _, poster := range posters {
		fmt.Fprintf(out, "%d\t%s\n", poster.Posts, poster.Author)
	}
}
