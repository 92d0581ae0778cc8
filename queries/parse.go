package queries

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"xstudy/queries/usage"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed *.toml
var shipped embed.FS

// Shipped returns the study files that come with the program.
func Shipped() fs.FS { return shipped }

var studyKeys = []string{
	"name", "question", "language", "budget_usd", "monthly_budget_usd", "min_authors", "settle_hours",
	"exclude_authors", "exclude_tags", "may_name", "search", "organization", "ratio", "event", "tags", "prices",
}

// Load reads and checks a study file. Any error is an [*usage.Error].
func Load(path string) (*Study, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, source)
}

// LoadStored is to [Load] as [ParseStored] is to [Parse].
func LoadStored(path string) (*Study, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return ParseStored(path, source)
}

func readFile(path string) ([]byte, error) {
	var source []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		source, err = io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	}
	if err != nil {
		return nil, &usage.Error{
			File:    path,
			Problem: "cannot read the study file: " + cmp.Or(errors.Unwrap(err), err).Error(),
			Mend:    "give the path of a .toml file; xstudy init writes two to start from",
		}
	}
	return source, nil
}

// Parse checks a study file's bytes and fills in the defaults. Any error is an [*usage.Error] that names file.
func Parse(file string, source []byte) (*Study, error) {
	r := &reader{file: file}
	return r.parse(source)
}

// ParseStored takes queries and keywords as they are written, even where [Parse] would say that something else was
// meant. It is for the copy of a study that a run keeps, and for commands that neither buy nor tag.
func ParseStored(file string, source []byte) (*Study, error) {
	r := &reader{file: file, asWritten: true}
	return r.parse(source)
}

func (r *reader) parse(source []byte) (*Study, error) {
	if len(source) > MaxFileBytes {
		r.fail(nil, fmt.Sprintf("the file is larger than %d MiB", MaxFileBytes>>20),
			"check that it is the study file, or shorten its lists")
		return nil, r.err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		r.fail(nil, "the file is not text: "+err.Error(), "save it as plain text in UTF-8")
		return nil, r.err
	}
	r.text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	root := r.document()
	if r.err != nil {
		return nil, r.err
	}
	study := r.study(root)
	if r.err != nil {
		return nil, r.err
	}
	study.Source = source
	return study, nil
}

func (r *reader) study(root *value) *Study {
	r.only(root, studyKeys...)
	name := r.need(root, "name", `"my-study"`)
	s := &Study{
		Name:           r.string(name),
		Question:       r.prose(root.byKey["question"]),
		Language:       r.language(root.byKey["language"], AnyLanguage),
		MinAuthors:     r.integer(root.byKey["min_authors"], 5, 1, 1_000_000),
		ExcludeAuthors: r.excluded(root.byKey["exclude_authors"]),
		MayName:        r.mayName(root.byKey["may_name"]),
		Events:         r.events(root),
		Prices:         r.prices(root.byKey["prices"]),
		Organizations:  r.organizations(root),
	}
	s.Budget, s.MonthlyBudget = r.budgets(root, s.Prices)

	settleHours := r.integer(root.byKey["settle_hours"], 24, 0, MaxSettleHours)
	searches := r.tables(root, "search", MaxSearches)
	for _, search := range searches {
		s.Searches = append(s.Searches, r.search(search, settleHours))
	}
	if len(s.Searches)+len(s.Organizations) == 0 {
		r.fail(root, "the study asks for nothing", "add a [[search]] with a name, a query, and latest_pages or days")
	}
	tags := r.atMost(r.table(root.byKey["tags"], "[tags.NAME]").items, MaxTags, "tags")
	s.Tags = r.tags(tags, s.Language)
	s.ExcludeTags = r.excludedTags(root.byKey["exclude_tags"], s.TagNames())
	if r.err != nil {
		return nil
	}

	s.named = s.namedAccounts()
	r.name(s, "study", s.Name, name, map[string]bool{})
	searchNames := map[string]bool{}
	for i, search := range searches {
		r.name(s, "search", s.Searches[i].Name, search.byKey["name"], searchNames)
	}
	tagNames := map[string]bool{}
	for _, tag := range tags {
		r.name(s, "tag", tag.key, tag, tagNames)
	}
	r.groups(s, tags)
	s.Ratios = r.ratios(root, s.Searches)
	return s
}
