package simulator

import "strings"

// remark gives two sentences out of millions, so that posts do not repeat each
// other by chance. They have next to no nouns, which phrase mining would find.
func remark(language string, from seed) string {
	d := from.dice()
	var text strings.Builder
	for range 2 {
		for _, choices := range remarkParts[language] {
			text.WriteString(d.pick(choices))
		}
	}
	return strings.TrimSpace(text.String())
}

// remarkParts holds, for each language, the choices for each part of a sentence.
var remarkParts = map[string][][]string{
	"en": {
		choices("Honestly |Somehow |Frankly |Oddly |Overall |Mostly |Lately |Sometimes |" +
			"Anyway |Apparently |Still |Now "),
		choices("it seems |it feels |it looks |it sounds |it is |it was |it felt |it got "),
		choices("rather |quite |fairly |pretty |very |almost |really |oddly |so |too "),
		choices("odd. |neat. |calm. |rough. |smooth. |plain. |handy. |strange. |tidy. |messy. |quiet. |lively. |" +
			"clever. |dull. |familiar. |pleasant. "),
	},
	"ja": {
		choices("正直、|なぜか|やはり|意外と|たぶん|今のところ|ときどき|結局、|まあ、|確かに"),
		choices("かなり|少し|とても|わりと|なかなか|ずいぶん|やや|本当に"),
		choices("楽しい|難しい|面白い|軽い|重い|新しい|珍しい|優しい|細かい|明るい"),
		choices("と思う。|かも。|ですね。|気がする。|らしい。|よね。|かな。|です。"),
	},
	"es": {
		choices("Quizá |Hoy |Ahora |Además |Igual |Total, |Bueno, |Aún |Ya |Pues "),
		choices("parece |resulta |es |era |suena |queda |fue |se ve "),
		choices("muy |algo |bastante |casi |tan |demasiado |poco |más "),
		choices("raro. |útil. |claro. |lento. |fácil. |curioso. |sencillo. |bonito. |denso. |ligero. "),
	},
	"zh": {
		choices("其实|总之|也许|果然|不过|目前|有时|反正|好像|毕竟"),
		choices("觉得|显得|看着|听着|用着|变得|算是|还是"),
		choices("有点|非常|比较|相当|特别|稍微|十分|格外"),
		choices("有趣。|奇怪。|顺手。|简单。|复杂。|安静。|新鲜。|熟悉。|轻松。|普通。"),
	},
	"und": {laughs, laughs, laughs, laughs},
}

var laughs = choices("hmm |wow |ooh |aha |heh |ugh |yay |meh |whoa |oof ")

func choices(list string) []string { return strings.Split(list, "|") }
