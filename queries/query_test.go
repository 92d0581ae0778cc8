package queries

import "testing"

func TestBounded(t *testing.T) {
	for _, c := range []struct {
		query        string
		since, until int64
		want         string
	}{
		{"a OR b", 0, 0, "a OR b"},
		{"a b", 10, 20, "a b since_time:10 until_time:20"},
		{"a OR b", 10, 0, "(a OR b) since_time:10"},
		{"(a)OR(b)", 0, 20, "((a)OR(b)) until_time:20"},
		{"(a OR b) c", 0, 20, "(a OR b) c until_time:20"},
		{`"a OR b" or ORE`, 0, 20, `"a OR b" or ORE until_time:20`},
		{`"(" OR b`, 0, 20, `("(" OR b) until_time:20`},
	} {
		if got := Bounded(c.query, c.since, c.until); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
