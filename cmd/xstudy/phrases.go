package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/classify/inspect"
)

func phrasesCommand(a *app) *cobra.Command {
	var flags filterFlags
	var limit int
	command := &cobra.Command{
		Use:   "phrases STUDY|RUN",
		Short: "Find phrases that the keyword lists miss",
		Long: `List the phrases most common among the posts that no tag caught, or within --tag,
counted by distinct authors and ready to paste into a keyword list. Then list the
@names and #hashtags that a tag nearly matches, with the keyword to add.

It reads English, Japanese, Chinese and Thai, in the study's language unless
--language gives another. With a study and dates it reads the study's whole history,
and otherwise one run. Many posts are sampled. The output is private.`,
		Example: `  xstudy phrases agent-teams
  xstudy phrases agent-teams --tag cost
  xstudy phrases agent-teams-weekly --from 2026-09-01 --to 2026-09-30 --language ja`,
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
			found, err := source.Suggest(command.Context(), filter, limit)
			if err != nil {
				return err
			}
			if found.Read != nil {
				a.say("read %s; this output is private", report.Plural(*found.Read, "post"))
			}
			if found.Read != nil && len(found.Phrases) == 0 {
				a.say("no phrase is used by two authors or more")
			}
			return show(a, found, func(out io.Writer) { printSuggestions(out, found) })
		},
	}
	flags.add(command)
	command.Flags().StringVar(&flags.tag, "tag", "", "look among the posts that have this tag")
	command.Flags().Var(countFlag(&limit, 30, 1), "limit", "how many phrases to show")
	return command
}

// printSuggestions writes only what can be pasted inside a keyword list: keywords and comments.
func printSuggestions(out io.Writer, found *inspect.Suggestions) {
	for _, note := range coverageNotes(found.Days...) {
		fmt.Fprintln(out, "#", note)
	}
	for _, phrase := range found.Phrases {
		fmt.Fprintf(out, "%q,\t# %d authors\n", phrase.Words, phrase.Authors)
	}
	if len(found.NearMisses) > 0 {
		fmt.Fprintln(out, "\n# Nearly matched: a keyword does not look inside an @name or a longer #hashtag.")
	}
	for _, miss := range found.NearMisses {
		fmt.Fprintf(out, "%q,\t# add to the tag %s: %q misses it in the posts of %d authors\n",
			miss.Add, miss.Tag, miss.Keyword, miss.Authors)
	}
}
