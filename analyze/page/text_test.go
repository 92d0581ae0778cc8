package page

import (
	"bytes"
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, s := range []string{
		"cost, tokens or usage limits", "agent-teams", "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS (all languages)",
		"C# and R&D", "@claudeai", "4.5 or later", `"agent teams" claude -filter:retweets`, "新しい?",
	} {
		if got := Text(s); got != s {
			t.Errorf("Text(%q) = %q", s, got)
		}
	}
}

func TestLineBreaksAndControlsBecomeSpaces(t *testing.T) {
	const s = " a\r\n\n\x00b\u2028\u202ec\t"
	if text, code := Text(s), Code(s); text != "a b c" || code != "`a b c`" {
		t.Errorf("got %q and %q", text, code)
	}
}

// The judge is a parser of GitHub's Markdown, with its autolinks and strikethrough on.
func TestAnyTextShowsAsItselfInEveryPlace(t *testing.T) {
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM))
	render := func(markdown string) string {
		var out bytes.Buffer
		if err := gfm.Convert([]byte(markdown), &out); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	pieces := append(strings.Split("\\`*_~[]()|<>&#-+=!:.$@\"1a é", ""),
		"<script>", "](", "```", "1. ", "&amp;", "&#60;", "https://", "www.",
		"example.com", "me@example.com", "[x] ", "---")
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var s string
		for range 1 + random.IntN(6) {
			s += pieces[random.IntN(len(pieces))]
		}
		if s = strings.Join(strings.Fields(s), " "); s == "" {
			continue
		}
		for _, place := range []string{"XX", "# XX", "- XX", "a **b** XX c", "| h | i |\n|-|-|\n| XX | z |"} {
			before, after, _ := strings.Cut(render(place), "XX")
			for _, escaped := range []string{Text(s), Code(s)} {
				got := render(strings.Replace(place, "XX", escaped, 1))
				shown := strings.TrimSuffix(strings.TrimPrefix(got, before), after)
				shown = strings.NewReplacer("<code>", "", "</code>", "", "\u2060", "").Replace(shown)
				if strings.Contains(shown, "<") || html.UnescapeString(shown) != s {
					t.Fatalf("%q, written %q in %q, gives %q", s, escaped, place, got)
				}
			}
		}
		if got := render("![" + Text(s) + "](c.svg)"); !strings.HasPrefix(got, `<p><img src="c.svg"`) {
			t.Fatalf("%q as an image's text gives %q", s, got)
		}
	}
}

func TestCSVDefusesFormulasAndKeepsNumbers(t *testing.T) {
	got := CSV([]string{"=h", "n"}, [][]string{{"-1.5", "+2e3"}, {"-1+1", "@a"}, {"\tx", "\ry"}, {" =1", "a,\"b\"\nc"}})
	want := "'=h,n\n-1.5,+2e3\n'-1+1,'@a\n'\tx,\"'\ry\"\n' =1,\"a,\"\"b\"\"\nc\"\n"
	if string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyACSVBeyondASCIIHasAByteOrderMark(t *testing.T) {
	for cell, want := range map[string]string{"cost": "label\ncost\n", "料金": "\xef\xbb\xbflabel\n料金\n"} {
		if got := string(CSV([]string{"label"}, [][]string{{cell}})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSlackShowsTextAndDoesNothing(t *testing.T) {
	const ordinary = "Posts in agent_teams rose 2.5% (1 to 7 May): 日本語. That is unusual."
	if got := Slack(ordinary); got != ordinary {
		t.Errorf("ordinary text became %q", got)
	}
	for _, active := range []string{
		"<!here>", "<@U01>", "@channel", "@@here", "#general", "*bold*", "_italic_", "~struck~", "`code`", ":tada:",
		"https://", "example.com", "](", "\n",
	} {
		if got := Slack("a " + active + " b"); strings.Contains(got, active) {
			t.Errorf("%q is still in %q", active, got)
		}
	}
}
