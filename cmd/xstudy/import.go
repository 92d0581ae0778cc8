package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	_ "time/tzdata" // --timezone must work where the system has no list of zones.

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/importer"
	"xstudy/queries/calendar"
)

// importResult adds the trend page that --trend wrote.
type importResult struct {
	*pipeline.Imported
	Trend string `json:"trend,omitempty"`
}

func importCommand(a *app) *cobra.Command {
	var request pipeline.ImportRequest
	var withTrend bool
	command := &cobra.Command{
		Use:   "import STUDY [SAMPLE=]PATH...",
		Short: "Make a run from files that something else saved",
		Long: `Make a run from posts in CSV, TSV, XLSX, Parquet, JSON or zip files, whichever tool
or script saved them. The originals are never changed. Says which column it took for
each field, and prints the run folder.

If there is no study of that name, a small one is written into queries/.

SAMPLE is a search's name (meaning its Latest sample), NAME.top or @handle. A bare
PATH serves when the study has one sample, or its sub-folders are named for samples.`,
		Example: `  xstudy import my-topic posts.csv --trend
  xstudy import my-topic saved/ --dry-run
  xstudy import my-topic posts.xlsx --map text=Message --timezone Europe/Berlin
  xstudy import agent-teams agent-teams=teams.jsonl.gz subagents=sub/ @claudeai=timeline.json`,
		Args:              cobra.MinimumNArgs(2),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			request.Study = args[0]
			for _, arg := range args[1:] {
				request.Inputs = append(request.Inputs, importer.ParseInput(arg, pipeline.Exists))
			}
			imported, err := a.pipeline().ImportFiles(command.Context(), request)
			if err != nil {
				return err
			}
			if request.DryRun {
				return a.showDryRun(imported)
			}
			for _, line := range describeLayouts(imported.Layouts) {
				a.say("%s", line)
			}
			a.sayFound(imported)
			result := importResult{Imported: imported}
			var trendErr error
			if withTrend {
				result.Trend, trendErr = a.trendAfterImport(command.Context(), request.Study)
			} else {
				a.say("next: `xstudy trend %s` shows these posts over time", a.inWorkspace(request.Study))
			}
			// The run is stored, whatever became of the trend.
			if err := showRun(a, result, imported.Path, imported.Status); trendErr == nil {
				return err
			}
			return trendErr
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&request.Map, "map", nil, "take a field from a column, as `FIELD=COLUMN`; FIELD is id, time, "+
		"text, author, language, likes, views, reposts, replies or url")
	flags.StringVar(&request.Timezone, "timezone", "", "the `ZONE` of dates that name none, such as Europe/Berlin "+
		"or +09:00 (default UTC)")
	flags.BoolVar(&request.DryRun, "dry-run", false, "only show how the files would be read")
	flags.BoolVar(&withTrend, "trend", false, "also bring the study's trend page up to date")
	command.MarkFlagsMutuallyExclusive("dry-run", "trend")
	return command
}

// inWorkspace spells a study's argument so that a command finds it from this folder.
func (a *app) inWorkspace(study string) string {
	if dir := a.pipeline().Dir; dir != "" {
		return study + " --dir " + dir
	}
	return study
}

func (a *app) trendAfterImport(ctx context.Context, study string) (string, error) {
	var bySuitable calendar.Unit
	trended, err := a.pipeline().Trend(ctx, study, summary.Week, bySuitable)
	if err != nil {
		return "", err
	}
	a.sayTrend(trended)
	a.say("next: open %s", strings.TrimSuffix(trended.Path, ".md")+".html")
	return trended.Path, nil
}

func (a *app) showDryRun(imported *pipeline.Imported) error {
	err := show(a, imported, func(out io.Writer) {
		for _, line := range describeLayouts(imported.Layouts) {
			fmt.Fprintln(out, inert(line))
		}
	})
	if err != nil {
		return err
	}
	a.sayFound(imported)
	a.say("next: nothing was stored; repeat the command without --dry-run")
	return exitFor(imported.Status)
}

func (a *app) sayFound(imported *pipeline.Imported) {
	a.sayEach("passed over %s: it holds no posts for the study", imported.Passed)
	a.sayEach("warning: %s", imported.Problems)
	a.say("%s: found %s and %s in %s", imported.Status, report.Plural(imported.Posts, "post"),
		report.Plural(imported.Duplicates, "duplicate"), report.Plural(imported.Files, "file"))
	if imported.NewStudy != "" {
		a.say("wrote the new study %s: add tags to it to follow topics", imported.NewStudy)
	}
}

// describeLayouts words the column report.
func describeLayouts(layouts []importer.Layout) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, layout := range layouts {
		if layout.Files > 1 {
			add("columns of %s and %d more like it:", layout.File, layout.Files-1)
		} else {
			add("columns of %s:", layout.File)
		}
		for _, taken := range layout.Columns.Taken {
			var quoted []string
			for _, name := range taken.Columns {
				quoted = append(quoted, strconv.Quote(name))
			}
			add("  %-8s  %s", taken.Field, strings.Join(quoted, ", "))
		}
		for _, field := range layout.Columns.Missing {
			add("  %-8s  not found", field)
		}
		for _, left := range layout.Columns.Left {
			add("  not taken for %s: %q (%s)", left.Field, left.Column, left.Reason)
		}
		for _, note := range layout.Columns.Notes {
			add("  note: %s", note)
		}
	}
	return lines
}
