package jsonfile_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"xstudy/collect/importer/record"
)

func lines(found report) []int {
	var numbers []int
	for _, p := range found.Problems {
		numbers = append(numbers, p.Line)
	}
	return numbers
}

func unlisted(ids string) string { return strings.ReplaceAll(ids, "| ", "") }

func TestProblemsAreNamedAndTheRestKept(t *testing.T) {
	const failure = `{"error":"secret","message":"secret"}`
	for name, c := range map[string]struct {
		content, ids string
		lines        []int
	}{
		"error body":           {expand("@1\n" + failure + "\n@2"), "1 2", []int{2}},
		"wrapped error":        {expand("[\n{\"body\":@1},\n{\"body\":" + failure + "}]"), "1", []int{3}},
		"error with posts":     {expand(`{"status":"error","msg":"secret","got":[@1]}`), "1", []int{1}},
		"failed tool":          {`{"isError":true,"content":[{"text":` + quoted(failure) + `}]}`, "", []int{1}},
		"cut tool result":      {"\n" + `{"content":[{"text":` + quoted("{\"tweets\":[\n@1,\n{\"id") + `}]}`, "1", []int{2}},
		"float id":             {expand("@1\n" + `{"id":2.1e18,"text":"secret"}`), "1", []int{2}},
		"title":                {"My secret export, 2026\n\n" + pretty("[@1,@2]"), "1 2", []int{1}},
		"gateway page":         {expand("@1\n<html>\n<p>secret</p>\n</html>\n@2"), "1 2", []int{2}},
		"bad value":            {strings.Replace(expand("[@1,@2,@3]"), `"2"`, `oops`, 1), "1 3", []int{1}},
		"bad quoted post":      {strings.Replace(expand("@1\n@2"), `"999999"`, `oops`, 1), "2", []int{1}},
		"cut array element":    {expand("[\n@1,\n{\"id\":\"2\",\"te\n@3,\n@4\n]"), "1 3 4", []int{3}},
		"lost quote":           {strings.Replace(pretty("[@1,@2,@3]"), `"id": "2"`, `"id": "2`, 1), "1 3", []int{22}},
		"lost quote in a page": {strings.Replace(pretty(`{"tweets":[@1,@2,@3]}`), `"id": "2"`, `"id": "2`, 1), "1 3", []int{23}},
	} {
		ids, report, err := read(t, c.content)
		if err != nil || unlisted(ids) != c.ids || !slices.Equal(lines(report), c.lines) {
			t.Errorf("%s: got %q, %+v, %v; want %q and lines %v", name, ids, report, err, c.ids, c.lines)
		}
	}
}

func TestACutKeepsEveryWholePostBeforeIt(t *testing.T) {
	for _, content := range []string{
		expand(`{"saved":[{"tweets":[@1,@2],"has_next_page":true}]}`),
		strings.TrimSpace(pretty(`{"tweets":[@1,@2]}`)),
	} {
		// A post ends at the second brace after its quoted post's date.
		var ends []int
		for from := 0; len(ends) < 2; {
			from += strings.Index(content[from:], "1786363200")
			for range 2 {
				from += strings.Index(content[from:], "}") + 1
			}
			ends = append(ends, from)
		}
		for cut := 1; cut < len(content); cut++ {
			whole, _ := slices.BinarySearch(ends, cut+1)
			want := []string{"", "1", "1 2"}[whole]
			if ids, report, err := read(t, content[:cut]); err != nil || ids != want || report.ProblemCount != 1 {
				t.Fatalf("%s\ngot %q, %+v, %v; want %q", content[:cut], ids, report, err, want)
			}
		}
	}
}

func TestABrokenLineLosesOnlyItself(t *testing.T) {
	for _, line := range []string{madeUp(2), expand(`{"n":1,"tweets":[@2,@2],"has_next_page":true}`)} {
		for cut := 1; cut < len(line); cut++ {
			ids, report, err := read(t, expand("@1\n"+line[:cut]+"\n@3\n@4\n"))
			if got := strings.ReplaceAll(unlisted(ids), "2 ", ""); err != nil || got != "1 3 4" || !slices.Equal(lines(report), []int{2}) {
				t.Fatalf("%s\ngot %q, %+v, %v", line[:cut], ids, report, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		expand("@1\n@2\n"), pretty(`{"tweets":[@1,@2],"has_next_page":true}`), expand("title\n[@1,\n@2"),
		`{"content":[{"text":` + quoted(`{"tweets":[@1]}`) + `}],"isError":true}`,
		`{"data":[{"id":"1","text":"a","author_id":"2","created_at":"2026-08-10T12:00:00Z"}],"includes":{"users":[{"id":"2"}]}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		ids, _, err := read(t, content)
		if err != nil {
			if _, asks := errors.AsType[*record.Question](err); !asks && !errors.Is(err, record.ErrLimit) {
				t.Fatalf("unexpected error %v", err)
			}
			return
		}
		if slices.Contains(strings.Fields(ids), "0") {
			t.Errorf("a post without an id among %s", ids)
		}
		// Whatever stands between them, sound lines are read.
		ids, _, err = read(t, madeUp(40)+"\n"+content+expand("\n@41\n@42\n"))
		if ids = unlisted(ids); err == nil && (!strings.HasPrefix(ids, "40 ") || !strings.HasSuffix(ids, "41 42")) {
			t.Errorf("the lines around the content gave %q", ids)
		}
	})
}
