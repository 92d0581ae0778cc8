package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"xstudy/collect/importer/record"
	"xstudy/collect/store"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// tally fills in the result from each original's outcomes, or explains why there is nothing to keep.
func (r *Result) tally(originals []original, outcomes [][]outcome, mapped map[record.Field]string) error {
	// cause explains an import without posts.
	var cause error
	for i, source := range originals {
		for _, o := range outcomes[i] {
			question, isQuestion := errors.AsType[*record.Question](o.err)
			if isQuestion {
				o.err = &usage.Error{File: o.place, Problem: question.Problem, Mend: question.Mend}
			} else if o.err != nil {
				o.err = fmt.Errorf("%s: %w", o.place, o.err)
			}
			if isQuestion && (o.named || question.Missing == "" && o.expected) {
				return o.err
			}
			if o.expected {
				cause = cmp.Or(cause, o.err)
			}
			// Among other files, a table without text is one of accounts, or of notes.
			isOtherTable := isQuestion && question.Missing == record.Text
			isLoss := o.expected && !isOtherTable && (o.err != nil || o.ProblemCount > 0)
			switch {
			case o.Posts > 0 || o.emptyPages > 0:
				r.addFile(source, o)
				r.addProblems(o)
			case isLoss || isQuestion && question.Missing == "":
				r.addProblems(o)
			case o.expected || !o.packed:
				r.Passed = append(r.Passed, o.place)
			}
		}
	}
	r.State = store.Complete
	if r.problemCount > 0 {
		r.State = store.Partial
	}
	if r.Posts == 0 {
		return r.whyNoPosts(cause, len(originals))
	}
	return r.checkMapWasUsed(mapped)
}

func (r *Result) addFile(source original, o outcome) {
	r.Files++
	if !slices.ContainsFunc(r.samples, func(s store.Outcome) bool { return s.Name == source.sample.Name }) {
		r.samples = append(r.samples, store.Outcome{Sample: source.sample, Stop: store.Imported})
	}
	if o.Columns == nil || o.Posts == 0 {
		return
	}
	at := slices.IndexFunc(r.Layouts, func(l Layout) bool { return reflect.DeepEqual(l.Columns, *o.Columns) })
	if at < 0 {
		r.Layouts = append(r.Layouts, Layout{File: o.place, Files: 1, Columns: *o.Columns})
		return
	}
	r.Layouts[at].Files++
}

func (r *Result) addProblems(o outcome) {
	// A table that lacks a column has that one fault, not one in every row.
	if _, isQuestion := errors.AsType[*usage.Error](o.err); isQuestion && o.Posts == 0 {
		o.Report = record.Report{}
	}
	for _, problem := range o.Problems {
		place := o.place
		if problem.Line > 0 {
			place = fmt.Sprintf("%s:%d", place, problem.Line)
		}
		r.Problems = append(r.Problems, place+": "+problem.Cause)
	}
	r.problemCount += o.ProblemCount
	if o.err != nil {
		r.problemCount++
		r.Problems = append(r.Problems, o.err.Error())
	}
}

func (r *Result) whyNoPosts(cause error, files int) error {
	const mend = "import reads posts from CSV, TSV, XLSX, Parquet, JSON and zip files; " +
		"if they are there under names of their own, add --map text=COLUMN --map time=COLUMN"
	if _, isQuestion := errors.AsType[*usage.Error](cause); isQuestion {
		return cause
	}
	switch {
	case cause != nil:
		return hint.With(fmt.Errorf("no posts were found: %w", cause), "%s", cmp.Or(hint.Of(cause), mend))
	case len(r.Problems) > 0:
		return hint.With(errors.New("no posts were found: "+r.Problems[0]), mend)
	}
	return hint.With(fmt.Errorf("no posts were found (files read: %d)", files), mend)
}

// checkMapWasUsed refuses a column that no file has, which is a slip of the pen.
func (r *Result) checkMapWasUsed(mapped map[record.Field]string) error {
	for _, field := range slices.Sorted(maps.Keys(mapped)) {
		used := slices.ContainsFunc(r.Layouts, func(l Layout) bool {
			return slices.ContainsFunc(l.Columns.Taken, func(t record.Taken) bool {
				return t.Field == field && t.Mapped
			})
		})
		if !used && mapped[field] != "" {
			return &usage.Error{
				Problem: fmt.Sprintf("--map %s=%s names a column that no file has", field, mapped[field]),
				Mend:    "spell it as in the header; a nested key is written as its path, such as user.name",
			}
		}
	}
	return nil
}
