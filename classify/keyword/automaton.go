package keyword

import "slices"

// An automaton finds every rule in one pass over a text's symbols (Aho and Corasick, 1975).
type automaton struct {
	// first holds the edges from state 0, by symbol, and edges all the others.
	first  []int32
	edges  map[edge]int32
	states []state
}

// An edge leaves a state on a symbol.
type edge struct {
	from int32
	on   symbol
}

// A state stands for the longest beginning of a rule with which the text so far ends.
type state struct {
	// tags have a keyword that ends here.
	tags Set
	// fallback is the state of the next longest beginning.
	fallback int32
	// doubtful is set where an except phrase or a hyphenated keyword ends, so that tags may be wrong.
	doubtful bool
	// own rules, given by index, are spelled by the whole path to the state.
	own []int
	// deciding rules are the own ones and those of the fallbacks, less any that a longer one makes redundant.
	// A tag has at most one keyword and one except phrase here, hyphenated ones aside.
	deciding []int
}

func newAutomaton(rules []rule, x *lexicon) *automaton {
	paths := make([][]symbol, len(rules))
	size := 0
	for i, r := range rules {
		for _, p := range r.pieces {
			paths[i] = append(paths[i], x.spellings[*x.placeOf(p)]...)
		}
		size += len(paths[i])
	}
	a := &automaton{first: make([]int32, len(x.spellings)), edges: map[edge]int32{}, states: make([]state, 1, size+1)}

	// All paths grow a step at a time, so a state's fallback, which is nearer the root, exists before it does.
	type tip struct {
		rule  int
		state int32
	}
	tips := make([]tip, len(rules))
	for i := range tips {
		tips[i].rule = i
	}
	for depth := 0; len(tips) > 0; depth++ {
		growing := tips[:0]
		for _, t := range tips {
			t.state = a.grow(t.state, paths[t.rule][depth])
			if depth+1 < len(paths[t.rule]) {
				growing = append(growing, t)
			} else {
				a.states[t.state].own = append(a.states[t.state].own, t.rule)
			}
		}
		tips = growing
	}
	for at := range a.states {
		a.settle(at, rules)
	}
	return a
}

// grow follows an edge, adding it if need be.
func (a *automaton) grow(from int32, s symbol) int32 {
	fresh := int32(len(a.states))
	if from == 0 {
		if a.first[s] == 0 {
			a.first[s] = fresh
			a.states = append(a.states, state{})
		}
		return a.first[s]
	}
	e := edge{from, s}
	if a.edges[e] == 0 {
		a.states = append(a.states, state{fallback: a.step(a.states[from].fallback, s)})
		a.edges[e] = fresh
	}
	return a.edges[e]
}

// settle works out what ends in a state whose fallback is settled.
func (a *automaton) settle(at int, rules []rule) {
	st := &a.states[at]
	st.deciding = a.states[st.fallback].deciding
	if len(st.own) > 0 {
		st.deciding = withoutRedundant(slices.Concat(st.own, st.deciding), rules)
	}
	for _, i := range st.deciding {
		r := &rules[i]
		if r.except || r.hyphenated() {
			st.doubtful = true
		} else {
			st.tags.Add(r.tag)
		}
	}
}

// withoutRedundant thins rules that end together, longest first. A longer except phrase covers all that a
// shorter one does, and a longer keyword escapes whenever a shorter one does.
func withoutRedundant(indexes []int, rules []rule) []int {
	var keywords, excepts Set
	return slices.DeleteFunc(indexes, func(i int) bool {
		r := &rules[i]
		seen := &keywords
		if r.except {
			seen = &excepts
		}
		redundant := seen.Has(r.tag)
		if !r.hyphenated() {
			seen.Add(r.tag)
		}
		return redundant
	})
}

func (a *automaton) step(at int32, s symbol) int32 {
	for ; at != 0; at = a.states[at].fallback {
		to := a.edges[edge{at, s}]
		if to != 0 {
			return to
		}
	}
	return a.first[s]
}
