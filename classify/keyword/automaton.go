package keyword

import "slices"

// An automaton finds every rule in one pass over a text's symbols (Aho and Corasick, 1975).
type automaton struct {
	// first holds the edges from state 0, by symbol, and edges all the others.
	first  []int32
	edges  edges
	states []state
	// endings are by state. They are kept apart so that states stay small.
	endings []ending
}

// A state stands for the longest beginning of a rule with which the text so far ends.
type state struct {
	// tags have a keyword that ends here.
	tags Set
	// onward has bit s%64 set if an edge leaves on symbol s, which saves most look-ups.
	onward uint64
	// fallback is the state of the next longest beginning.
	fallback int32
	// doubtful is set where an except phrase or a hyphenated keyword ends, so that tags may be wrong.
	doubtful bool
}

// An ending lists, by index, the rules that end in a state.
type ending struct {
	// own rules are spelled by the whole path to the state.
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
	a := &automaton{first: make([]int32, len(x.spellings)), edges: newEdges(size), states: make([]state, 1, size+1)}
	a.endings = make([]ending, size+1)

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
				a.endings[t.state].own = append(a.endings[t.state].own, t.rule)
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
	e := a.edges.slot(from, int32(s))
	if e.to == 0 {
		a.states = append(a.states, state{fallback: a.step(a.states[from].fallback, s)})
		a.states[from].onward |= 1 << (uint(s) % 64)
		*e = edge{from, int32(s), fresh}
	}
	return e.to
}

// settle works out what ends in a state whose fallback is settled.
func (a *automaton) settle(at int, rules []rule) {
	st, end := &a.states[at], &a.endings[at]
	end.deciding = a.endings[st.fallback].deciding
	if len(end.own) > 0 {
		end.deciding = withoutRedundant(slices.Concat(end.own, end.deciding), rules)
	}
	for _, i := range end.deciding {
		if r := &rules[i]; r.except || r.hyphenated() {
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
		r, seen := &rules[i], &keywords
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
		if a.states[at].onward>>(uint(s)%64)&1 != 0 {
			if to := a.edges.slot(at, int32(s)).to; to != 0 {
				return to
			}
		}
	}
	return a.first[s]
}
