package collect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// An Input is a file or folder to import. Sample is empty where the study or the sub-folders tell it.
type Input struct {
	Sample, Path string
}

// ParseInput reads [SAMPLE=]PATH. A path that exists is taken whole, even with "=" in it.
func ParseInput(arg string, exists func(path string) bool) Input {
	if sample, path, found := strings.Cut(arg, "="); found && !exists(arg) && !strings.ContainsAny(sample, `/\`) {
		return Input{sample, path}
	}
	return Input{Path: arg}
}

// An original is one file to import.
type original struct {
	sample queries.Sample
	path   string
	size   int64
	// expected is set where the file was named, or looks like data, so that failing to read it is a loss.
	expected bool
}

var dataExtensions = []string{"", ".json", ".jsonl", ".ndjson", ".gz", ".zip", ".csv", ".xlsx", ".html"}

// importable lists every sample that files may stand for. Saved posts cover their own time, so windows do not apply.
func importable(study *queries.Study) (all, asked []queries.Sample) {
	for _, search := range study.Searches {
		latest := queries.Sample{Name: search.SampleName(queries.Latest), Kind: queries.Latest, Query: search.Query}
		top := queries.Sample{Name: search.SampleName(queries.Top), Kind: queries.Top, Query: search.Query}
		all = append(all, latest, top)
		if search.LatestPages > 0 || search.Windowed() {
			asked = append(asked, latest)
		}
		if search.TopPages > 0 {
			asked = append(asked, top)
		}
	}
	for _, org := range study.Organizations {
		timeline := queries.Sample{Name: org.SampleName(), Kind: queries.Timeline, Query: org.Handle}
		all, asked = append(all, timeline), append(asked, timeline)
	}
	return all, asked
}

func sampleNamed(samples []queries.Sample, name string) (queries.Sample, bool) {
	for _, spelling := range []string{name, name + "." + string(queries.Latest), "@" + name} {
		if at := slices.IndexFunc(samples, func(s queries.Sample) bool { return strings.EqualFold(s.Name, spelling) }); at >= 0 {
			return samples[at], true
		}
	}
	return queries.Sample{}, false
}

// findOriginals lists the files under the inputs, each once, in an order that does not depend on the arguments'.
// passed are the files that belong to no sample.
func findOriginals(study *queries.Study, inputs []Input) (found []original, passed []string, err error) {
	all, asked := importable(study)
	var names []string
	for _, sample := range asked {
		names = append(names, sample.Name)
	}
	mend := "write SAMPLE=PATH, or name sub-folders for the samples: " + strings.Join(names, ", ")
	for _, input := range inputs {
		sample, named := sampleNamed(all, input.Sample)
		if input.Sample != "" && !named {
			return nil, nil, &usage.Error{Problem: fmt.Sprintf("the study has no sample %q", input.Sample), Mend: mend}
		}
		if !named && len(asked) == 1 {
			sample = asked[0]
		}
		before := len(found)
		err := walkFiles(input.Path, func(file original, folder string) {
			file.sample = sample
			if inFolder, ok := sampleNamed(all, folder); ok && !named {
				file.sample = inFolder
			}
			if file.sample.Name == "" {
				passed = append(passed, file.path)
				return
			}
			found = append(found, file)
		})
		if err != nil {
			return nil, nil, hint.With(err, "give the path of a saved file, or of a folder of them")
		}
		if len(found) == before && sample.Name == "" {
			return nil, nil, &usage.Error{Problem: fmt.Sprintf("the study has %d samples, and nothing says which one %s holds", len(asked), input.Path), Mend: mend}
		}
	}
	slices.SortFunc(found, func(a, b original) int {
		if a.sample.Name != b.sample.Name {
			return strings.Compare(a.sample.Name, b.sample.Name)
		}
		return strings.Compare(a.path, b.path)
	})
	return slices.CompactFunc(found, func(a, b original) bool { return a.sample == b.sample && a.path == b.path }), passed, nil
}

// walkFiles visits a file, or the files under a folder, with the name of the sub-folder that holds each.
// It passes over hidden files, and does not follow links to folders.
func walkFiles(path string, visit func(file original, folder string)) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.IsDir() {
		visit(original{path: path, size: info.Size(), expected: true}, "")
		return nil
	}
	return fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && err == nil && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir():
			return err
		}
		file := filepath.Join(path, filepath.FromSlash(name))
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		folder, _, nested := strings.Cut(name, "/")
		if !nested {
			folder = ""
		}
		visit(original{path: file, size: info.Size(), expected: slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(name)))}, folder)
		return nil
	})
}
