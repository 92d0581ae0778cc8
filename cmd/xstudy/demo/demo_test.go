package demo_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xstudy/cmd/xstudy/demo"
	"xstudy/cmd/xstudy/pipeline"
)

func runDemo(t *testing.T, dir string) *pipeline.Reported {
	t.Helper()
	reported, err := demo.Run(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return reported
}

// demoReports reads every file under a workspace's reports/demo-*.
func demoReports(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	workspace, files := os.DirFS(dir), map[string][]byte{}
	studies, _ := fs.Glob(workspace, "reports/demo-*")
	for _, study := range studies {
		err := fs.WalkDir(workspace, study, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name], err = fs.ReadFile(workspace, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// differing names the files that only one side has, or whose bytes differ.
func differing(a, b map[string][]byte) []string {
	either := maps.Clone(a)
	maps.Copy(either, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(either)), func(name string) bool {
		first, inA := a[name]
		second, inB := b[name]
		return inA && inB && bytes.Equal(first, second)
	})
}

func TestTheDemoWritesTheCommittedReportsEveryTime(t *testing.T) {
	dir := t.TempDir()
	runDemo(t, dir)
	first := demoReports(t, dir)
	if len(first) == 0 {
		t.Fatal("the demo wrote nothing under reports/demo-*")
	}
	if names := differing(first, demoReports(t, filepath.Join("..", "..", ".."))); len(names) > 0 {
		t.Errorf("%d file(s) in the repository are not as the demo writes them, first %s\n"+
			"if the change is meant, delete reports/demo-*, run `go run ./cmd/xstudy demo` and commit the result", len(names), names[0])
	}
	runDemo(t, dir)
	if names := differing(first, demoReports(t, dir)); len(names) > 0 {
		t.Errorf("a second demo in the same folder changed %v", names)
	}
}
