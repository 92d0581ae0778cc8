package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/importer"
	"xstudy/collect/importer/record"
	"xstudy/collect/store"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

type importArgs struct {
	studyArgs
	Paths    []string `json:"paths" jsonschema:"files or folders, each as PATH or SAMPLE=PATH, where SAMPLE is a search's name, NAME.top or @handle"`
	Map      []string `json:"map,omitempty" jsonschema:"columns to use, each as FIELD=COLUMN"`
	Timezone string   `json:"timezone,omitempty" jsonschema:"the zone of dates that name none, such as Asia/Tokyo"`
	DryRun   bool     `json:"dry_run,omitzero" jsonschema:"only say which columns would be taken"`
}

// imported names no file, since a file's name can be a handle or a post. The log has the names.
type imported struct {
	Path       string      `json:"path,omitempty"`
	Status     store.State `json:"status"`
	Files      int         `json:"files"`
	Posts      int         `json:"posts"`
	Duplicates int         `json:"duplicates"`
	// Columns has an entry for each way in which files were read. It names columns, and never their values.
	Columns        []string `json:"columns,omitempty"`
	ColumnsLeftOut int      `json:"columns_left_out,omitzero"`
	PassedOver     int      `json:"passed_over,omitzero"`
	Problems       int      `json:"problems,omitzero"`
	Causes         []string `json:"causes,omitempty"`
	CausesLeftOut  int      `json:"causes_left_out,omitzero"`
}

func (s *server) importFiles(ctx context.Context, p *pipeline.Pipeline, in importArgs) (view[imported], error) {
	if _, err := s.study(in.Study); err != nil {
		return nil, err
	}
	inputs, err := s.sources(in.Paths)
	if err != nil {
		return nil, err
	}
	run, err := p.ImportFiles(ctx, pipeline.ImportRequest{
		Study: filepath.Clean(in.Study), Inputs: inputs, Map: in.Map, Timezone: in.Timezone, DryRun: in.DryRun,
	})
	if err != nil {
		return nil, s.withoutFileNames(err)
	}
	var causes, columns []string
	for _, problem := range run.Problems {
		s.log("warning: " + problem)
		causes = append(causes, causeOf(problem))
	}
	slices.Sort(causes)
	causes = slices.Compact(causes)
	for _, layout := range run.Layouts {
		columns = append(columns, wordColumns(layout.Columns))
	}
	out := imported{
		Status: run.Status, Files: run.Files, Posts: run.Posts, Duplicates: run.Duplicates,
		PassedOver: len(run.Passed), Problems: len(run.Problems),
	}
	if !in.DryRun {
		out.Path = s.shown(run.Path)
	}
	return func(keep int) imported {
		out.Causes, out.CausesLeftOut = first(causes, keep)
		out.Columns, out.ColumnsLeftOut = first(columns, keep)
		return out
	}, nil
}

// wordColumns gives the columns in the form that map takes, and then those that were left.
func wordColumns(columns record.Columns) string {
	var parts []string
	for _, taken := range columns.Taken {
		parts = append(parts, fmt.Sprintf("%s=%s", taken.Field, strings.Join(taken.Columns, "|")))
	}
	for _, left := range columns.Left {
		parts = append(parts, fmt.Sprintf("not %s=%s", left.Field, left.Column))
	}
	return strings.Join(parts, ", ")
}

// withoutFileNames logs an import's error whole, and returns its cause and mend alone.
func (s *server) withoutFileNames(err error) error {
	if mistake, ok := errors.AsType[*usage.Error](err); ok {
		s.log("error: " + err.Error())
		return refuse(mistake.Problem, mistake.Mend)
	}
	cause := causeOf(err.Error())
	if cause == err.Error() {
		return err
	}
	s.log("error: " + err.Error())
	return hint.With(errors.New("nothing was imported: "+cause), "%s", hint.Of(err))
}

func (s *server) sources(args []string) ([]importer.Input, error) {
	if len(args) == 0 {
		return nil, refuse("paths is empty", "list the saved files, or their folder")
	}
	sources, targets := make([]importer.Input, len(args)), make([]string, len(args))
	for i, arg := range args {
		sources[i] = importer.ParseInput(arg, hasEntry)
		target, err := s.inside(sources[i].Path)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(target); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			return nil, refuse("there is no file or folder "+sources[i].Path, "give the path of a saved file, or of a folder of them")
		}
		sources[i].Path, targets[i] = target, target
	}
	return sources, s.contain(targets...)
}

// causeOf drops the place from "place: cause". No cause quotes a file, and whatever a name holds comes before the last colon.
func causeOf(problem string) string {
	parts := strings.Split(problem, ": ")
	return parts[len(parts)-1]
}
