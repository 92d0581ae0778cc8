package keyword

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"xstudy/queries"
	"xstudy/queries/usage"
)

func scannerFor(tb testing.TB, tags ...queries.Tag) *Scanner {
	tb.Helper()
	m, err := Compile(tags)
	if err != nil {
		tb.Fatal(err)
	}
	return m.Scanner()
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		keyword, except string
		in, notIn       []string
	}{
		{"plan", "", []string{"PLAN B", "(plan)", "plan’s", "#Plan", "x/plan", "plan–b", "ｐｌａｎ", "pl\u00adan", "✔\ufe0fplan", "1\ufe0f\u20e3plan", "\xffplan\xc3"},
			[]string{"", "planet", "biplan", "plan_b", "plan9", "plän", "plan\u0308", "pl\xffan"}},
		{"plan", "", []string{"新planです", "サーバーplan", "plan을", "ดีplan"}, []string{"яplan"}},
		{"plan", "", []string{"me@plan.org", "@ plan", "@kim plan"}, []string{"@plan", ".@plan", "は＠plan"}},
		{"plan", "", []string{"http://a.b plan", "https://a.b/c、plan", "https://a.b/cでplan", "ftp://plan"},
			[]string{"https://a.b/plan", "see:HTTP://plan.b", "https://a.b/é?x=1&amp;plan"}},
		{"@plan", "", []string{"hi @Plan!"}, []string{"plan", "@planet", "me@plan.org"}},
		{"@*", "", []string{"hi @kim"}, []string{"me@plan.org", "3 @ 5"}},
		{"deploy*", "", []string{"deploy", "Deployments", "deployé"}, []string{"redeploy", "deplo", "@deployer"}},
		{"pull request*", "", []string{"pull\t\n requests", "pull\u2011request", "pull - request", "pull\u3000request"},
			[]string{"pullrequest", "pull—request", "pull–request", "pull, request", "pulls request"}},
		{"llama-*", "", []string{"llama-3", "llama 4"}, []string{"llamas"}},
		{"--force", "", []string{"push --force", "--force-with-lease"}, []string{"brute force", "brute-force"}},
		{"c#", "", []string{"C#", "c#12"}, []string{"c", "abc#"}},
		{".net", "", []string{"ASP.NET"}, []string{"net", ".network"}},
		{"a*b", "", []string{"a*b"}, []string{"axb"}},
		{"q&a", "", []string{"Q&amp;A"}, []string{"Q&amp;amp;A"}},
		{"❤\ufe0f", "", []string{"i❤u"}, []string{"♥"}},
		{"デバッグ", "", []string{"今ﾃﾞﾊﾞｯｸﾞ中", "テ\u3099バッグ"}, []string{"テバッグ"}},
		{"ΚΌΣΤΟΣ", "", []string{"κόστος"}, []string{"κοστος"}},
		{"bill*", "bill gates", []string{"Bill Gates pays the bill", "bills, Bill Gates", "billy gates"}, []string{"Bill-Gates"}},
		{"billion", "bill*", nil, []string{"a billion"}},
		{"bill*", "billion*", []string{"billing"}, []string{"billionaires"}},
		{"free tier", "gluten free", []string{"gluten free tier"}, nil},
		{"京都", "東京都", []string{"東京都と京都"}, []string{"東京都内"}},
	} {
		tag := queries.Tag{Keywords: []string{c.keyword}}
		if c.except != "" {
			tag.Except = []string{c.except}
		}
		s := scannerFor(t, tag)
		for _, text := range slices.Concat(c.in, c.notIn) {
			if got, want := s.Match(text), slices.Contains(c.in, text); got.Has(0) != want {
				t.Errorf("%q except %q in %q: got %v", c.keyword, c.except, text, !want)
			}
		}
	}
}

func TestExceptBindsOnlyItsOwnTag(t *testing.T) {
	tags := make([]queries.Tag, MaxTags)
	for _, i := range []int{0, 70, 130, 255} {
		tags[i].Keywords = []string{"bill"}
	}
	tags[70].Except = []string{"bill gates"}
	s := scannerFor(t, tags...)
	for text, want := range map[string][]int{"Bill Gates": {0, 130, 255}, "a bill": {0, 70, 130, 255}} {
		set := s.Match(text)
		if got := slices.Collect(set.All()); !slices.Equal(got, want) {
			t.Errorf("%q has tags %v, want %v", text, got, want)
		}
	}
}

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{
		"&amp;lt; &lt;B&gt; &quot;":       "&lt; <b> &quot;",
		"Go https://a.b/c now":            "go  now",
		"It’s Ｆｉｎｅ…":                      "it's fine...",
		"Maß E\u200d\u0301":               "mass é",
		"a\xffb":                          "a\ufffdb",
		"\u0301 starts with a loose mark": "\u0301 starts with a loose mark",
	} {
		if got := Normalize(text); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCompileRefuses(t *testing.T) {
	refuses := func(want string, tags ...queries.Tag) {
		t.Helper()
		var mistake *usage.Error
		if _, err := Compile(tags); !errors.As(err, &mistake) || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %s", err, want)
		}
	}
	for _, empty := range []string{"", " ", "*", "--", "\u200b", "https://a.b/c"} {
		refuses(`tag "money": the keyword`, queries.Tag{Name: "money", Keywords: []string{"fee", empty}})
	}
	refuses(`the except phrase "- *"`, queries.Tag{Except: []string{"- *"}})
	refuses("257 tags", make([]queries.Tag, MaxTags+1)...)
}

func TestExplain(t *testing.T) {
	got := scannerFor(t,
		queries.Tag{Keywords: []string{"Bill*", "fee"}, Except: []string{"Bill Gates"}},
		queries.Tag{Keywords: []string{"docs", "kim", "absent", "--all"}},
	).Explain("Bill Gates: billing coffee --all @kim https://a.b/Docs")
	want := Explanation{
		Normalized: "bill gates: billing coffee --all @kim ",
		Hits:       []Hit{{0, "Bill*", "bill", "Bill Gates"}, {0, "Bill*", "billing", ""}, {1, "--all", "--all", ""}},
		Misses:     []Miss{{0, "fee", "coffee", InWord}, {1, "docs", "", InLink}, {1, "kim", "@kim", InMention}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	s := scannerFor(t, queries.Tag{Keywords: []string{"bill*", "デバッグ", "--all"}, Except: []string{"bill gates"}})
	const text = "Bill Gates &amp; e\u0301 ﾃﾞﾊﾞｯｸﾞ --all 🔥 https://a.b/c"
	if n := testing.AllocsPerRun(10, func() { s.Match(text) }); n != 0 {
		t.Errorf("%v allocations a text", n)
	}
}
