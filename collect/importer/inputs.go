package importer

import (
	"cmp"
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
	sample, path, found := strings.Cut(arg, "=")
	if found && !exists(arg) && !strings.ContainsAny(sample, `/\`) {
		return Input{sample, path}
	}
	return Input{Path: arg}
}

// An original is one file on disk to import.
type original struct {
	file
	sample queries.Sample
	size   int64
}

// importable lists every sample that files may stand for, and those that the study would collect.
// Saved posts cover their own time, so windows do not apply.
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
		all = append(all, timeline)
		asked = append(asked, timeline)
	}
	return all, asked
}

func sampleNamed(samples []queries.Sample, name string) (queries.Sample, bool) {
	for _, spelling := range []string{name, name + "." + string(queries.Latest), "@" + name} {
		at := slices.IndexFunc(samples, func(s queries.Sample) bool { return strings.EqualFold(s.Name, spelling) })
		if at >= 0 {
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
		err := walkFiles(absolute(input.Path), func(source original, folder string) {
			source.sample = sample
			if inFolder, ok := sampleNamed(all, folder); ok && !named {
				source.sample = inFolder
			}
			if source.sample.Name == "" {
				passed = append(passed, source.place)
				return
			}
			found = append(found, source)
		})
		if err != nil {
			return nil, nil, hint.With(err, "give the path of a saved file, or of a folder of them")
		}
		if len(found) == before && sample.Name == "" {
			problem := fmt.Sprintf("the study has %d samples, and nothing says which one %s holds",
				len(asked), input.Path)
			return nil, nil, &usage.Error{Problem: problem, Mend: mend}
		}
	}
	compare := func(a, b original) int {
		return cmp.Or(strings.Compare(a.sample.Name, b.sample.Name), strings.Compare(a.place, b.place))
	}
	slices.SortStableFunc(found, compare)
	return slices.CompactFunc(found, func(a, b original) bool { return compare(a, b) == 0 }), passed, nil
}

// walkFiles visits a file, or the files under a folder, with the name of the sub-folder that holds each.
// It passes over hidden files and Excel's lock files, and does not follow links to folders.
func walkFiles(path string, visit func(source original, folder string)) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.IsDir() {
		only := file{folder: os.DirFS(filepath.Dir(path)), name: filepath.Base(path), place: path}
		only.named = true
		only.expected = true
		visit(original{file: only, size: info.Size()}, "")
		return nil
	}
	root := os.DirFS(path)
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		place := filepath.Join(path, filepath.FromSlash(name))
		info, err := os.Stat(place)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		folder, _, nested := strings.Cut(name, "/")
		if !nested {
			folder = ""
		}
		inside := file{folder: root, name: name, place: place, expected: looksLikeData(name)}
		visit(original{file: inside, size: info.Size()}, folder)
		return nil
	})
}

func absolute(path string) string {
	abs, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return abs
}
