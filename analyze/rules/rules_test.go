package rules_test

import (
	"strings"
	"testing"

	"xstudy/analyze/disclose"
	"xstudy/analyze/rules"
	"xstudy/classify/names"
	"xstudy/queries"
)

const studyFile = `
name = "kites"
question = "Who flies kites?"
exclude_authors = ["kite_bot"]
exclude_tags = ["ads"]

[[search]]
name = "kites"
query = "kites -from:kite_shop"
days = 7
require = ["kite*"]

[tags.ads]
keywords = ["giveaway"]

[tags.wind]
label = "Wind"
keywords = ["gust*", "breeze", "@wind_watcher"]
except = ["breeze block"]
`

// fingerprints gives the search's and the tag wind's.
func fingerprints(t *testing.T, key, file string) (search, tag string) {
	t.Helper()
	study, err := queries.ParseStored("kites.toml", []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	set := rules.New(key, study, disclose.NewMask(study, names.Found{}))
	return set.Search(study.Searches[0].Query, study.Searches[0].Require), set.Tag(study.Tags[1])
}

func TestExactlyTheEditsThatChangeFiguresAreNoticed(t *testing.T) {
	search, tag := fingerprints(t, "key", studyFile)
	for _, edit := range []struct {
		from, to    string
		search, tag bool
	}{
		{"kite_bot", "kite_bot2", true, false},
		{"kite_shop", "kite_store", true, false},
		{`"kite*"`, `"kite"`, true, false},
		{"giveaway", "raffle", true, false},
		{`exclude_tags = ["ads"]`, "", true, false},
		{"gust*", "gust", false, true},
		{"wind_watcher", "wind_waiter", false, true},
		{"breeze block", "breeze wall", false, true},
		{`label = "Wind"`, `language = "ja"`, false, true},
		{`"gust*", "breeze"`, `"Breeze", "gust*"`, false, false},
		{`"Wind"`, `"Air"`, false, false},
		{"days = 7", "days = 28", false, false},
	} {
		newSearch, newTag := fingerprints(t, "key", strings.Replace(studyFile, edit.from, edit.to, 1))
		if (newSearch != search) != edit.search || (newTag != tag) != edit.tag {
			t.Errorf("%+v: the search changed: %v; the tag changed: %v", edit, newSearch != search, newTag != tag)
		}
	}
}

func TestAGuessAtAnAccountCannotBeConfirmed(t *testing.T) {
	search, tag := fingerprints(t, "key", studyFile)
	guessedSearch, guessedTag := fingerprints(t, "another key", studyFile)
	if guessedSearch == search || guessedTag == tag {
		t.Error("the right guess is confirmed without the key")
	}
	search, tag = fingerprints(t, "", studyFile)
	wrong := strings.NewReplacer("kite_bot", "a_bot", "kite_shop", "a_shop", "wind_watcher", "a_watcher").
		Replace(studyFile)
	guessedSearch, guessedTag = fingerprints(t, "", wrong)
	if guessedSearch != search || guessedTag != tag {
		t.Error("where there is no key, a wrong guess can be told from the right one")
	}
}
