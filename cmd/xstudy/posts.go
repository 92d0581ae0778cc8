package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"xstudy/classify"
	"xstudy/collect/post"
)

const (
	mostPosters = 5
	// shownRunes is how much of a post the table shows. --json gives it all.
	shownRunes = 280
)

type shownPosts struct {
	Total   int           `json:"total"`
	Authors int           `json:"authors"`
	Posts   []shownPost   `json:"posts"`
	Posters []shownPoster `json:"posters"`
}

type shownPost struct {
	ID     string    `json:"id"`
	Time   time.Time `json:"time"`
	Author string    `json:"author"`
	Likes  *int64    `json:"likes"`
	Repost bool      `json:"repost"`
	Text   string    `json:"text"`
}

type shownPoster struct {
	Author string `json:"author"`
	Posts  int    `json:"posts"`
}

func postsCommand(a *app) *cobra.Command {
	var filter classify.Filter
	var limit int
	command := &cobra.Command{
		Use:   "posts RUN",
		Short: "Read the posts behind a figure",
		Long: `Show the posts behind a figure, most liked first, and who posted most, so that a
spike can be told from a bot. The output is private: do not publish it. To drop an
account, add it to exclude_authors in the study and classify again with --study.`,
		Example:           "  xstudy posts agent-teams --search subagents --day 2026-09-14\n  xstudy posts agent-teams --tag cost --limit 50",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			run, study, err := a.pipeline().OpenTagged(args[0])
			if err != nil {
				return err
			}
			result, err := classify.Build(command.Context(), run, study)
			if err != nil {
				return err
			}
			listing, err := result.List(command.Context(), filter, limit, mostPosters)
			if err != nil {
				return err
			}
			shown := newShownPosts(listing)
			return show(a, shown, shown.print)
		},
	}
	command.Flags().StringVar(&filter.Search, "search", "", "only this search, sample or organization")
	command.Flags().Var(dayFlag(&filter.Day), "day", "only this UTC day")
	command.Flags().StringVar(&filter.Tag, "tag", "", "only posts with this tag")
	command.Flags().Var(countFlag(&limit, 20, 1), "limit", "how many posts to show")
	return command
}

func newShownPosts(listing *classify.Listing) shownPosts {
	shown := shownPosts{Total: listing.Total, Authors: listing.Authors, Posts: []shownPost{}, Posters: []shownPoster{}}
	for _, p := range listing.Posts {
		line := shownPost{ID: strconv.FormatUint(p.ID, 10), Time: time.Unix(p.Time, 0).UTC(), Author: authorName(p.Author), Repost: p.Repost, Text: inert(p.Text)}
		if p.Likes != post.Unknown && !p.Repost {
			line.Likes = &p.Likes
		}
		shown.Posts = append(shown.Posts, line)
	}
	for _, poster := range listing.Posters {
		shown.Posters = append(shown.Posters, shownPoster{authorName(poster.Author), poster.Posts})
	}
	return shown
}

// authorName is what exclude_authors and forget take.
func authorName(author post.Author) string {
	switch {
	case author.Handle != "":
		return "@" + inert(author.Handle)
	case author.ID != 0:
		return strconv.FormatUint(author.ID, 10)
	}
	return ""
}

func (s shownPosts) print(out io.Writer) {
	fmt.Fprintf(out, "%d posts from %d accounts. This output is private.\n", s.Total, s.Authors)
	if len(s.Posts) > 0 {
		fmt.Fprintln(out, "\nLIKES\tTIME (UTC)\tAUTHOR\tID\tTEXT")
	}
	for _, p := range s.Posts {
		likes, text := "-", []rune(strings.Join(strings.Fields(p.Text), " "))
		if p.Repost {
			likes = "repost"
		} else if p.Likes != nil {
			likes = strconv.FormatInt(*p.Likes, 10)
		}
		if len(text) > shownRunes {
			text = append(text[:shownRunes], '…')
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", likes, p.Time.Format("2006-01-02 15:04"), cmp.Or(p.Author, "-"), p.ID, string(text))
	}
	if len(s.Posters) > 0 {
		fmt.Fprintln(out, "\nPOSTS\tWHO POSTED MOST")
	}
	for _, poster := range s.Posters {
		fmt.Fprintf(out, "%d\t%s\n", poster.Posts, poster.Author)
	}
}
