package erase

import (
	"fmt"
	"strings"
	"testing"
)

func TestMentions(t *testing.T) {
	list := listOf()
	for _, display := range []string{"Zoë Quill-Marsh | kites 🪁", "山田花子", "Sky"} {
		list.learn(&finding{accounts: []account{{display: display}}})
	}
	for text, want := range map[string]string{
		"Ask @team, or ADA_L.":             "team ADA_L",
		"the team has 12 kites":            "team?",
		"as ZOË  quill-marsh's post shows": "ZOË  quill-marsh",
		"Zoë flies kites, and so does Mo":  "",
		"これは山田花子さんの投稿":                     "山田花子",
		"山田さん":                             "",
		"a clear sky":                      "sky?",
		"x.com/i/user/4400000001":          "4400000001",
	} {
		var got []string
		for _, mention := range list.Mentions(text) {
			found := text[mention.Start:mention.End]
			if !mention.Certain {
				found += "?"
			}
			got = append(got, found)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q mentions %q, want %q", text, got, want)
		}
	}
}

func ExampleList_Mask() {
	request, _ := ParseRequest([]string{"@ada_l"}, nil)
	list := &List{}
	request.addTo(list)
	fmt.Println(list.Mask("thanks, @ada_l and @bo"))
	// Output: thanks, @_ and @bo
}
