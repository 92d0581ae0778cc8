package queries_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"xstudy/queries"
	"xstudy/queries/hint"
)

func ExampleParse() {
	_, err := queries.Parse("pets.toml", []byte(`name = "pets"
[[search]]
name = "all"
query = "cats or dogs"
days = 28
`))
	fmt.Println(err)
	fmt.Println(hint.Of(err))
	// Output:
	// pets.toml:4: the query has an "or" that is not in capitals, which X takes for a word
	// write query = 'cats OR dogs'; to search for "or" itself, put it in double quotes
}

// A block of TOML in the manual is a whole study if it gives the study's name before any section.
func TestStudiesInTheManualParse(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```toml\r?\n(.*?)```")
	studyName := regexp.MustCompile(`(?m)^\s*name\s*=`)
	whole := 0
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
			top, _, _ := strings.Cut("\n"+block[1], "\n[")
			if !studyName.MatchString(top) {
				continue
			}
			whole++
			_, err = queries.Parse(page, []byte(block[1]))
			if err != nil {
				t.Error(err)
			}
		}
	}
	if whole < 2 {
		t.Errorf("only %d whole studies were found", whole)
	}
}
