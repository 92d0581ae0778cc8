package phrases

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func byStrangers(bodies ...string) []Text {
	texts := make([]Text, len(bodies))
	for i, body := range bodies {
		texts[i].Body = body
	}
	return texts
}

func TestCommon(t *testing.T) {
	for _, c := range []struct {
		name   string
		texts  []Text
		search string
		limit  int
		want   []Phrase
	}{
		{name: "spellings are one phrase, and its fragments go", texts: byStrangers(
			"The context window is full again!!!", "I love the Context Window 🔥", "why is my context-window so small?",
			"They broke the sandbox.", "Is the #sandbox safe?", "I bought a keyboard"),
			want: []Phrase{{"context window", 3}, {"sandbox", 2}}},
		{name: "authors count once", texts: []Text{
			{7, "en", "the lottery is here"}, {7, "en", "the lottery is here"}, {7, "en", "the compiler is here"}, {7, "en", "the compiler is here"},
			{8, "en", "the compiler is here"}},
			want: []Phrase{{"compiler", 2}}},
		{name: "the search's words go, but not its operators", search: `("Acme Editor" OR plugin) -filter:replies`,
			texts: byStrangers("the acme editor has plugins. the replies are here", "my Acme-Editor has plugins. the replies are here"),
			want:  []Phrase{{"replies", 2}}},
		{name: "nothing points to a person", texts: slices.Repeat(byStrangers(
			"ask @zq_user or zq@mail.example about the invoice https://a.example/page or zq.com/profile \x1b\x07"), 2),
			want: []Phrase{{"invoice", 2}}},
		{name: "names keep their marks", texts: byStrangers(
			"I use C++ with node.js and the model 4.5", "It is in c++, not Node.js, says the model 4.5."),
			want: []Phrase{{"c++", 2}, {"model 4.5", 2}, {"node.js", 2}}},
		{name: "a gerund may end a compound", texts: byStrangers("the load balancing failed", "I hate the load balancing"),
			want: []Phrase{{"load balancing", 2}}},
		{name: "the limit keeps the commonest", limit: 1,
			texts: byStrangers("the server and the budget", "the server and the budget", "the server"),
			want:  []Phrase{{"server", 3}}},
		{name: "Japanese nouns lose their particles and endings", texts: byStrangers(
			"新しい料金プランは高いです。", "この料金プランを試しました", "料金プランが変わりました！値上げはつらい", "また値上げですか"),
			want: []Phrase{{"料金プラン", 3}, {"値上げ", 2}}},
		{name: "Chinese, without the search's word", search: "视频", texts: byStrangers(
			"我觉得会员价格太贵了，视频不错", "这个会员价格可以接受。视频很好", "我觉得新的会员价格没问题"),
			want: []Phrase{{"会员价格", 3}}},
		{name: "Thai", texts: byStrangers("ชอบราคาใหม่มาก", "ทำไมราคาใหม่สูง"), want: []Phrase{{"ราคาใหม่", 2}}},
		{name: "no texts"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := Common(t.Context(), c.texts, []string{c.search}, cmp.Or(c.limit, 30))
			if err != nil || !slices.Equal(got, c.want) {
				t.Errorf("got %v, %v, want %v", got, err, c.want)
			}
		})
	}
}

func TestCommonSurvivesAwkwardText(t *testing.T) {
	for _, unit := range []string{"Ⱥ", "Ⱥ's ", "Ꭰ's ", "!", "'", "a'", "(", "$", "@", "a@", "a.", "\xff", "\x00", "\u0301", "ﷺ", "の", "\u202e", "+"} {
		body := "The budget is gone. " + strings.Repeat(unit, 25000) + "'s"
		got, err := Common(t.Context(), byStrangers(body, body, "the budget "+strings.Repeat(unit, 5)+"'s"), nil, 30)
		if err != nil || !slices.Contains(got, Phrase{"budget", 3}) {
			t.Errorf("%q: got %v, %v", unit, got, err)
		}
	}
}

func TestCommonRefuses(t *testing.T) {
	if _, err := Common(t.Context(), make([]Text, MaxTexts+1), nil, 30); err == nil {
		t.Error("too many texts were taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Common(ctx, byStrangers("the budget"), nil, 30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkCommon(b *testing.B) {
	body := strings.Repeat("Honestly the new scheduler burns through my weekly quota, but parallel reviews caught two nasty bugs! ", 20)
	texts := slices.Repeat(byStrangers(body), MaxTexts)
	for b.Loop() {
		if _, err := Common(b.Context(), texts, nil, 50); err != nil {
			b.Fatal(err)
		}
	}
}
