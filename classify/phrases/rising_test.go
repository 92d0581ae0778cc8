package phrases

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xstudy/queries"
)

var everyday = map[string][]string{
	"en": strings.Fields("the model is slow and my video looks fine with a prompt for camera motion in this scene " +
		"we tried render quality sound but export takes long"),
	"ja": strings.Fields("動画 を 作り ました モデル が 遅い です この 画質 は すごい 音声 も 生成 して みた カメラ の 動き 、 。"),
	"zh": strings.Fields("视频 模型 的 效果 很 好 生成 速度 太 慢 了 我 试 用 镜头 画面 声音 不错 ， 。"),
	"th": strings.Fields("วิดีโอ สวย มาก ลอง ทำ ภาพ เสียง ช้า กล้อง ชอบ"),
	"es": strings.Fields("el modelo es lento y mi vídeo se ve bien con una cámara para la escena"),
}

// madeUp returns texts by different authors, of which the first few hold a phrase.
func madeUp(random *rand.Rand, language string, size, holding int, phrase string) []Text {
	words := everyday[language]
	joint := " "
	if hasUnspaced(words[0]) {
		joint = ""
	}
	texts := make([]Text, size)
	for i := range texts {
		var body []string
		for range 12 {
			body = append(body, words[random.IntN(len(words))])
		}
		if i < holding {
			body = slices.Insert(body, random.IntN(len(body)), phrase)
		}
		texts[i] = Text{Language: language, Body: strings.Join(body, joint)}
	}
	return texts
}

func rising(t *testing.T, now, before []Text) []Rise {
	t.Helper()
	rises, err := Rising(t.Context(), now, before, nil, 5)
	if err != nil {
		t.Fatal(err)
	}
	return rises
}

func TestPlantedPhraseRisesFirst(t *testing.T) {
	for _, c := range []struct{ language, phrase string }{
		{"en", "watermark removal"}, {"en", "version 2.5"}, {"en", "went offline"},
		{"ja", "著作権侵害"}, {"ja", "リップシンク"}, {"ja", "新しい料金"}, {"ja", "値上げ"}, {"ja", "生成ai規制"},
		{"zh", "版权纠纷"}, {"zh", "在线支付"}, {"th", "ลิขสิทธิ์"}, {"es", "subida de precios"},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		rises := rising(t, madeUp(random, c.language, 150, 25, c.phrase), madeUp(random, c.language, 600, 2, c.phrase))
		if len(rises) == 0 || rises[0].Phrase != (Phrase{c.phrase, 25}) || rises[0].Language != c.language {
			t.Errorf("%s: got %v", c.phrase, rises)
		}
	}
}

func TestNothingRisesByChanceOrByLanguage(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	now := slices.Concat(madeUp(random, "en", 50, 0, ""), madeUp(random, "ja", 200, 0, ""))
	before := slices.Concat(madeUp(random, "en", 700, 0, ""), madeUp(random, "ja", 100, 0, ""))
	rises := rising(t, now, before)
	if slices.ContainsFunc(rises, func(r Rise) bool { return r.Clear }) {
		t.Errorf("got %v", rises)
	}
}

func TestKnownPhraseRisesOnASampledDay(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	rises := rising(t, madeUp(random, "en", 40, 16, "refund"), madeUp(random, "en", 1000, 100, "refund"))
	if len(rises) == 0 || rises[0].Words != "refund" || !rises[0].Clear || rises[0].Share != 0.4 || rises[0].Before != 0.1 {
		t.Errorf("got %v", rises)
	}
}

func TestOneAccountOrOneCopiedTextCannotFillTheList(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	now := slices.Concat(
		madeUp(random, "en", 100, 20, "watermark removal"),
		slices.Repeat([]Text{{7, "en", "the lottery is here"}}, 100),
		slices.Repeat([]Text{{0, "en", "A giveaway, a wallet, a ticket, a prize, a jackpot, a bonus, a voucher"}}, 40))
	var listed []string
	for _, rise := range rising(t, now, madeUp(random, "en", 600, 0, "")) {
		listed = append(listed, rise.Words)
	}
	if !slices.Contains(listed, "watermark removal") || slices.Contains(listed, "lottery") {
		t.Errorf("got %q", listed)
	}
}

func TestScore(t *testing.T) {
	// By hand: the prior is 30.5 users and 470.5 others, so the odds are 50.5/550.5 now and 40.5/860.5 before.
	const want = 0.66736 / 0.21790
	got := score(20, 100, 10, 400)
	if math.Abs(got-want) > 0.001 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNearMisses(t *testing.T) {
	tags := []queries.Tag{
		{Name: "glide", Keywords: []string{"soar", "glide*"}},
		{Name: "art", Keywords: []string{"art", "paper boat"}},
		{Name: "cost", Keywords: []string{"cost"}, Except: []string{"costa"}},
	}
	got, err := NearMisses([]Text{
		{1, "en", "made with @GlideML"}, {1, "en", "@glideml again"}, {2, "ja", "これは@glidemlで"},
		{3, "en", "@glideml is how I glide"}, {4, "en", "me@glideml.example"},
		{1, "en", "@artemis #PaperBoat @costa_x"}, {2, "en", "@artemis #paperboat @costa_x"}, {3, "en", "@soar_hq"},
	}, tags)
	want := []NearMiss{{"art", "paper boat", "#paperboat", 2}, {"glide", "glide*", "@glideml", 2}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func ExampleCommon() {
	found, _ := Common(context.Background(), []Text{
		{Author: 1, Body: "The context window is full again"},
		{Author: 2, Body: "Why is my context window so small?"},
	}, nil, 10)
	fmt.Println(found)
	// Output: [{context window 2}]
}
