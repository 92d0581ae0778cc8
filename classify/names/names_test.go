package names_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"xstudy/classify/names"
	"xstudy/collect/post"
	"xstudy/queries"
)

func by(handle, name, text string) post.Post {
	return post.Post{ID: 1, Author: post.Author{Handle: handle}, AuthorName: name, Text: text}
}

// hidden gives a text with each private name replaced by a star.
func hidden(study *queries.Study, page *post.Page, text string) string {
	finder := names.NewFinder(study)
	finder.Read(page)
	spans := names.NewRule(finder.Found(), study).Spans(text)
	for i := len(spans) - 1; i >= 0; i-- {
		text = text[:spans[i].Start] + "*" + text[spans[i].End:]
	}
	return text
}

func Example() {
	study := &queries.Study{Question: "Is the median price what Oshra Plinkett says it is?"}
	page := &post.Page{Posts: []post.Post{by("median", "", "hello"), by("osh_p", "Oshra Plinkett | AI", "hello")}}
	fmt.Println(hidden(study, page, study.Question))
	// Output: Is the median price what * says it is?
}

func samplePage() *post.Page {
	page := &post.Page{
		Posts: []post.Post{
			by("zorblatt", "", "I am zorblatt"), by("kestrel_77", "Velka Drumm92", "ask @hidden_friend or x.com/linkedto"),
			by("quiet", "Median Cost Daily", ""), by("a1", "🚀 Dr. Oshra Plinkett", ""), by("a2", "山田 太郎＠研究", ""),
			by("a3", "Li Wei", ""), by("a4", "Ирина Кузнецова", ""), by("a5", "Brindlewick | news", ""),
			by("vidorama", "Vidorama Tips", ""), by("nimbrel", "", ""), by("a6", "動画生成", "i tried nimbrel"),
			by("iterm2", "", ""), by("claude_code", "", ""), by("AcmeLabs", "Acmeworks Studio", ""), by("pixmo", "", ""),
		},
		References: []post.Reference{{Author: post.Author{Handle: "quotedone"}, AuthorName: "Tamsin Orlo"}},
	}
	for i := range 3 {
		page.Posts = append(page.Posts, by(fmt.Sprint("w", i), "", "VIDORAMA の動画生成がすごい, kestrel_77 and @zorblatt"))
	}
	return page
}

func TestNamesInAQuestion(t *testing.T) {
	for question, want := range map[string]string{
		"Does ZORBLATT's view hold?":              "Does *'s view hold?",
		"ｚｏｒｂｌａｔｔ and zor\u200bblatt":             "* and *",
		"kestrel_77, _zorblatt_ and #zorblatt":    "*, _*_ and #*",
		"Velka Drumm92 or Oshra Plinkett":         "* or *",
		"hidden_friend and linkedto":              "* and *",
		"quotedone, that is, Tamsin Orlo":         "*, that is, *",
		"山田太郎さんの動画生成について":                         "*さんの動画生成について",
		"Li Wei, ирина кузнецова, Brindlewick":    "*, *, *",
		"A quiet median cost daily":               "A quiet median cost daily",
		"Vidorama and zorblatts":                  "Vidorama and zorblatts",
		"AcmeLabs, or Acmeworks Studio":           "AcmeLabs, or Acmeworks Studio",
		"Pixmo is allowed, and nimbrel is not so": "Pixmo is allowed, and * is not so",
	} {
		study := &queries.Study{
			Question: question, MayName: []string{"pixmo"}, Organizations: []queries.Organization{{Handle: "acmelabs"}},
		}
		if got := hidden(study, samplePage(), question); got != want {
			t.Errorf("%q gave %q, want %q", question, got, want)
		}
	}
}

func TestWhatAStudyLooksForIsATopicUnlessOnlyAnAccountHasIt(t *testing.T) {
	study := &queries.Study{
		Searches: []queries.Search{{Name: "claude_code", Query: `"claude code" vidorama Oshra Plinkett`}},
		Tags: []queries.Tag{
			{Name: "pixmo", Keywords: []string{"pixmo*", "nimbrel", "iterm2", "vidorama tips", "zorblatt", "kestrel_77x"}},
			{Name: "other", Keywords: []string{"velka drumm92", "hidden_friend"}},
		},
	}
	const text = "claude_code, pixmo, nimbrel, iterm2, vidorama tips; zorblatt, Oshra Plinkett, velka drumm92, hidden_friend"
	const want = "claude_code, pixmo, nimbrel, iterm2, vidorama tips; *, *, *, *"
	if got := hidden(study, samplePage(), text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnOrganizationThatIsNoLongerListedIsPrivate(t *testing.T) {
	study := &queries.Study{Question: "Acmeworks Studio", Organizations: []queries.Organization{{Handle: "acmelabs"}}}
	finder := names.NewFinder(study)
	finder.Read(samplePage())
	study.Organizations = nil
	if len(names.NewRule(finder.Found(), study).Spans(study.Question)) != 1 {
		t.Error("its name is still shown")
	}
}

func TestFoundIsTheSameHoweverPagesAreSplit(t *testing.T) {
	whole := names.NewFinder(&queries.Study{Question: "vidorama, zorblatt, kestrel_77, 動画生成"})
	posts := samplePage().Posts
	for i := range 20 {
		posts = append(posts, by(fmt.Sprint("more", i), "", "vidorama"))
	}
	whole.Read(&post.Page{Posts: posts})
	var merged names.Found
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(posts)) {
		part := whole.Fresh()
		part.Read(&post.Page{Posts: posts[i : i+1]})
		merged = merged.Merge(part.Found())
	}
	if !reflect.DeepEqual(merged, whole.Found()) {
		t.Errorf("got %v, want %v", merged, whole.Found())
	}
}

func TestAWordIsFoundWhereverItStands(t *testing.T) {
	for _, word := range []string{"pixmo", "Li Wei", "Кузнецова", "動画生成", "stable Diffuzion"} {
		for _, filler := range []string{"a ", "abc ", "の、"} {
			for length := range 40 {
				text := strings.Repeat(filler, length) + strings.Repeat(" ", length%2) + word + ". " + strings.Repeat(filler, 9)
				page := &post.Page{Posts: []post.Post{
					by("bearer", word, ""), by("a", "", text), by("b", "", text), by("c", "", text),
				}}
				if got := hidden(&queries.Study{Question: word}, page, word); got != word {
					t.Fatalf("three authors wrote %q, and it is still taken for a name", text)
				}
			}
		}
	}
}
