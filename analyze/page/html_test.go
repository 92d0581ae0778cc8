package page

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for name, c := range map[string]struct{ markdown, want, never string }{
		"a chart is inline":      {"![alt](c.svg)", "<p><svg>chart</svg></p>", "<img"},
		"another image is text":  {"![alt](https://example.com/p.png)", "<p>alt</p>", "example.com"},
		"raw HTML is dropped":    {"<script>go()</script>\n\na <b onclick=go()>", "<p>a ", "go()"},
		"script links are dead":  {"[a](javascript:go())", `<a href="">a</a>`, "javascript"},
		"script autolinks too":   {"<javascript:go()>", `<a href="">`, `"javascript`},
		"the title is text":      {"", "<title>&lt;script&gt; x</title>", "<script"},
		"nothing may be fetched": {"", "default-src 'none'", "url("},
		"links lead to pages":    {"[a](../run/memo.md#cost)", `href="../run/memo.html#cost"`, ".md"},
		"outside links stay": {"[a](https://example.com/a.md) [b](//example.com/b.md)",
			"example.com/b.md", ".html"},
		"figures align and stay": {"|a|b|\n|-|-:|\n|x y|1,234|",
			`<td align="right" class="whole">1,234</td>`, `class="split"`},
		"only long words may wrap": {"|a|b|\n|-|-|\n|2027-01-02|" + strings.Repeat("9f", 32) + "|",
			"2027-01-02</time></td>\n<td class=\"split\"", `ch">2027`},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := HTML("<script>\nx", []byte(c.markdown), map[string][]byte{"c.svg": []byte("<svg>chart</svg>")})
			if err != nil {
				t.Fatal(err)
			}
			if page := string(out); !strings.Contains(page, c.want) || strings.Contains(page, c.never) {
				t.Errorf("want %q and never %q in:\n%s", c.want, c.never, strings.Replace(page, styles, "", 1))
			}
		})
	}
}
