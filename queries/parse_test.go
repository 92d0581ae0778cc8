package queries

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"xstudy/queries/usage"
)

const (
	named  = "name = \"s\"\n"
	search = "[[search]]\nname = \"a\"\nquery = \"q\"\n"
	// minimal has five lines.
	minimal = named + search + "latest_pages = 1\n"
)

func mustParse(t testing.TB, source string) *Study {
	t.Helper()
	s, err := Parse("s.toml", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const full = `name = "full"
question = """Café
talk?"""
language = "en-US"
budget_usd = 0.29
monthly_budget_usd = 2.999999
min_authors = 3
exclude_authors = ["@Bot", "77", 1_234]
settle_hours = 6
ratio = [{of = "a", to = "b"}]

[[search]]
name = "a"
query = '''"x y"
  z'''
days = 7
until = 2026-10-01
top_pages = 3

[tags]
zeta.keywords = ["z*", "c++"]
alpha = {keywords = ["a"], except = ["a b"], label = "A", language = "IW"}

[[search]]
name = "b"
query = "q"
since = "1 Sep 2026"
pages_per_day = 5
settle_hours = 0

[[organization]]
handle = "@Org"

[prices.tokens."m-4.5"]
input = 4
output = 20
cache_read = 0.5

[prices]
credits_per_post = 10
`

func TestParseHoweverSaved(t *testing.T) {
	const september1, october1 = 20697, 20727
	want := Study{
		Name: "full", Question: "Café\ntalk?", Language: "en", Budget: 29_000, MonthlyBudget: 299_999, MinAuthors: 3,
		ExcludeAuthors: []string{"bot", "77", "1234"},
		Prices:         Prices{100_000, 10, 18, 0.005, map[string]TokenPrice{"m-4.5": {4, 20, 5, 0.5}}},
		Searches: []Search{
			{Name: "a", Query: `"x y" z`, TopPages: 3, Days: 7, Until: october1, PagesPerDay: 2, SettleHours: 6},
			{Name: "b", Query: "q", Since: september1, PagesPerDay: 5},
		},
		Organizations: []Organization{{"Org", 100}},
		Ratios:        []Ratio{{"a", "b"}},
		Tags:          []Tag{{"zeta", "zeta", []string{"z*", "c++"}, nil, "en", ""}, {"alpha", "A", []string{"a"}, []string{"a b"}, "he", ""}},
		named:         []string{},
	}
	notepad := "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n")
	var wide []byte
	for _, unit := range utf16.Encode([]rune(notepad)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, source := range []string{full, notepad, string(wide), strings.ReplaceAll(full, "\n", "\r")} {
		want.Source = []byte(source)
		if got := mustParse(t, source); !reflect.DeepEqual(*got, want) {
			t.Errorf("got  %+v\nwant %+v", *got, want)
		}
	}
}

func TestDefaults(t *testing.T) {
	s := mustParse(t, minimal)
	if s.Language != AnyLanguage || s.Budget != 100_000 || s.MonthlyBudget != 0 || s.MinAuthors != 5 || s.Searches[0].SettleHours != 24 {
		t.Errorf("got %+v", s)
	}
}

func TestDateSpellings(t *testing.T) {
	for _, date := range []string{`2026-09-13`, `2026-09-13T00:00:00Z`, `"2026/9/13"`, `"13.09.2026"`, `"9/13/2026"`, `"September 13, 2026"`, `20260913`} {
		if got := mustParse(t, named+search+"since = "+date).Searches[0].Since.String(); got != "2026-09-13" {
			t.Errorf("%s read as %s", date, got)
		}
	}
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func withQuery(query string) string { return strings.Replace(minimal, `"q"`, query, 1) }

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		source string
		line   int
		want   string
	}{
		{"", 0, "name is missing"},
		{named, 0, "asks for nothing"},
		{"budget = 1\n" + minimal, 1, `did you mean "budget_usd"`},
		{minimal + "top_pgaes = 1", 6, `did you mean "top_pages"`},
		{minimal + "budget_usd = 1", 6, "move budget_usd above"},
		{minimal + "[[organisation]]", 6, `did you mean "organization"`},
		{minimal + "latest_pages = 2", 6, "given twice"},
		{minimal + "[search]", 6, "[[search]]"},
		{named + "[search]\nname = \"a\"", 2, "[[search]]"},
		{"name = “s”", 1, "curly"},
		{"name = \"caf\xe9\"", 1, "UTF-8"},
		{named + "budget_usd = 0,50", 2, "with a point"},
		{named + "question = \"open", 2, "missing quote"},
		{"budget_usd = nan\n" + minimal, 1, "out of range"},
		{"budget_usd = inf\n" + minimal, 1, "out of range"},
		{"budget_usd = \"1\"\n" + minimal, 1, "without quotes"},
		{"budget_usd = 0.002999\n" + minimal, 1, "at least 0.003"},
		{"min_authors = 0\n" + minimal, 1, "from 1"},
		{"language = \"english\"\n" + minimal, 1, "not a language"},
		{"language = \"und\"\n" + minimal, 1, "not a language"},
		{"language = \"zxx\"\n" + minimal, 1, "not a language"},
		{"exclude_authors = [\"x.com/secret\"]\n" + minimal, 1, "not a handle"},
		{strings.Replace(minimal, `"s"`, `"../s"`, 1), 1, "not safe"},
		{strings.Replace(minimal, `"a"`, `"Nul"`, 1), 3, "Windows"},
		{minimal + "[[search]]\nname = \"A\"\nquery = \"r\"\ndays = 1", 7, "used twice"},
		{withQuery(`"from:Secret_1"`) + "[tags.on-secret1]\nkeywords = [\"k\"]", 6, "names are published"},
		{withQuery(`""agent teams" claude"`), 4, "single quotes"},
		{withQuery(`'"secret'`), 4, "unmatched double quote"},
		{withQuery(`'a) (b'`), 4, "unmatched parenthesis"},
		{withQuery(`'“a b”'`), 4, "curly"},
		{withQuery(`'from: someone'`), 4, "'from:someone'"},
		{withQuery(`'(a Since:2026-01-01)'`), 4, "since = "},
		{withQuery(`'` + strings.Repeat("x", 469) + `'`), 4, "by 1 bytes"},
		{withQuery(`'a OR ` + strings.Repeat("x", 462) + `'`), 4, "by 1 bytes"},
		{named + search, 2, "asks for no pages"},
		{named + search + "latest_pages = 1.000", 5, "not a whole number"},
		{named + search + "latest_pages = 100001", 5, "to 100000"},
		{minimal + "days = 7", 6, "cannot go with latest_pages"},
		{named + search + "until = 2026-01-01", 5, "needs a window"},
		{named + search + "days = 7\nsince = 2026-01-01", 6, "cannot go with days"},
		{named + search + "since = 2026-01-01\nuntil = 2026-01-01", 6, "not after"},
		{named + search + "since = 2010-01-01\nuntil = 2026-01-01", 6, "3660"},
		{named + search + `since = "01/02/2026"`, 5, "2026-02-01 or 2026-01-02"},
		{named + search + "since = 2026-02-30", 5, "year-month-day"},
		{named + search + "since = 2026-01-01T00:00:00+02:00", 5, "UTC midnight"},
		{minimal + "[[ratio]]\nof = \"a\"\nto = \"aa\"", 8, `did you mean "a"`},
		{minimal + "[[ratio]]\nof = \"a\"\nto = \"a\"", 6, "itself"},
		{named + search + "top_pages = 1\n[[ratio]]\nof = \"a\"", 7, "only Top"},
		{minimal + "[[organization]]\nhandle = \"o\"\n[[organization]]\nhandle = \"O\"", 9, "listed twice"},
		{minimal + "[tags]\nt = [\"k\"]", 7, "[tags.NAME]"},
		{minimal + "[tags.t]\nkeywords = \"k\"", 7, "must be a list"},
		{minimal + "[tags.t]\nkeywords = []", 7, "no keywords"},
		{minimal + "[tags.t]\nkeywords = [\n\"k\",\n\" -*\"]", 9, "entry 2 of keywords is empty"},
		{minimal + "[tags.t]\nkeywords = [\"*secret\"]", 7, "last character"},
		{minimal + "[tags.t]\nkeywords = [\"k\"]\n[tags.t]", 8, "given twice"},
		{minimal + repeat(MaxTags+1, "[tags.t%d]\nkeywords = [\"k\"]\n"), 6 + 2*MaxTags, "256 tags"},
		{minimal + "[tags.t]\nkeywords = [" + repeat(MaxKeywords+1, `"k%d",`) + "]", 7, "50000 keywords"},
		{minimal + strings.Repeat("#", MaxFileBytes), 0, "4 MiB"},
	} {
		_, err := Parse("s.toml", []byte(c.source))
		got, ok := errors.AsType[*usage.Error](err)
		if !ok {
			t.Errorf("%.200q: got %v", c.source, err)
			continue
		}
		text := got.Problem + "; " + got.Mend
		if got.File != "s.toml" || got.Line != c.line || got.Mend == "" || !strings.Contains(text, c.want) || strings.Contains(text, "secret") {
			t.Errorf("%.200q: got line %d, %q; want line %d, %q", c.source, got.Line, text, c.line, c.want)
		}
	}
}

func TestQueriesJustInsideTheRules(t *testing.T) {
	for _, query := range []string{strings.Repeat("x", 468), `"since: (then"`, `from:"someone"`, "from:ai"} {
		source := withQuery("'"+query+"'") + "[tags.email]\nkeywords = [\"k\"]"
		if got := mustParse(t, source).Searches[0].Query; got != query {
			t.Errorf("%q read as %q", query, got)
		}
	}
}

func TestLoadOfMissingFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "none.toml")
	if _, err := Load(path); !errors.As(err, new(*usage.Error)) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestShippedStudiesAskTheSameQuestion(t *testing.T) {
	var studies []*Study
	for _, name := range []string{"agent-teams", "agent-teams-weekly"} {
		source, err := fs.ReadFile(Shipped(), name+".toml")
		if err != nil {
			t.Fatal(err)
		}
		s := mustParse(t, string(source))
		if s.Name != name {
			t.Errorf("%s.toml is named %s", name, s.Name)
		}
		studies = append(studies, s)
	}
	once, weekly := studies[0], studies[1]
	sameQuery := func(a, b Search) bool { return a.Name == b.Name && a.Query == b.Query }
	if !reflect.DeepEqual(once.Tags, weekly.Tags) || !slices.Equal(once.Ratios, weekly.Ratios) || !slices.EqualFunc(once.Searches, weekly.Searches, sameQuery) {
		t.Error("the two studies differ in their searches, ratios or tags")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte(withQuery(`'from:(a OR b) url:x.com/c'`)))
	f.Fuzz(func(t *testing.T, source []byte) {
		_, err := Parse("s.toml", source)
		if mistake, ok := errors.AsType[*usage.Error](err); err != nil && (!ok || mistake.Mend == "") {
			t.Errorf("no mend for %v", err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, keywords := range []int{1, 50} {
		source := minimal + repeat(100, "[tags.t%d]\nkeywords = ["+repeat(keywords, `"some word%d*", `)+"]\n")
		b.Run(fmt.Sprint("keywords=", 100*keywords), func(b *testing.B) {
			for b.Loop() {
				mustParse(b, source)
			}
		})
	}
}
