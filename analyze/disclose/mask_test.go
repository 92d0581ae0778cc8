package disclose_test

import (
	"testing"

	"xstudy/analyze/disclose"
	"xstudy/classify/names"
	"xstudy/queries"
)

func TestAMaskedQuestionIsSaidToBeMasked(t *testing.T) {
	const search = "\nname = 'kites'\n[[search]]\nname = 'kites'\nquery = 'kites -from:kite_bot'\ndays = 7\n"
	for top, want := range map[string]int{
		`question = "Is @wren_77 right?"`:                              1,
		`question = "Is @wren_77 right?"` + "\nmay_name = ['wren_77']": 0,
		`question = "Who flies kites?"`:                                0,
	} {
		study, err := queries.ParseStored("kites.toml", []byte(top+search))
		if err != nil {
			t.Fatal(err)
		}
		notes := disclose.NewMask(study, names.Found{}).Notes()
		if len(notes) != want {
			t.Errorf("%s gives the notes %q", top, notes)
		}
	}
}
