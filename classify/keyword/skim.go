package keyword

import "slices"

// An opening is what a token can do when no rule is under way. Most keywords are one token, and most tokens
// that could begin a longer one are not followed by its second. Openings settle both cases without a branch
// that depends on the keywords, which is why a long list is not much slower than a short one.
type opening struct {
	// tags have a keyword that is this token alone.
	tags Set
	// followers has the marks of the tokens that may come next, or next after a gap, in a rule that starts here.
	followers mark
	// mark is the token's own. Gaps and unknown tokens have none.
	mark mark
}

// A mark is a one-bit hash of a token. Words that begin with the same stem share it.
type mark uint64

// anyToken among the followers sends a token to the automaton whatever comes next.
const anyToken mark = 1 << 63

// newOpenings returns the openings by symbol.
func newOpenings(rules []rule, x *lexicon, a *automaton) []opening {
	openings := make([]opening, len(x.spellings))
	for s := firstLearned; int(s) < len(openings); s++ {
		o := &openings[s]
		o.mark = 1 << (x.spellings[s][0] % 63)
		if _, doubtful := a.read(0, x.spellings[s], &o.tags); doubtful {
			o.followers = anyToken
		}
	}
	for _, r := range rules {
		rest := r.pieces[1:]
		if len(rest) == 0 {
			continue
		}
		follower := anyToken
		if i := slices.IndexFunc(rest, func(p piece) bool { return p.kind != gapPiece }); i >= 0 {
			follower = openings[*x.placeOf(rest[i])].mark
		}
		openings[*x.placeOf(r.pieces[0])].followers |= follower
	}
	return openings
}

// skim returns the tags of the tokens, unless it meets a doubtful state, which takes a closer look.
func (m *Matcher) skim(tokens []token) (tags Set, doubtful bool) {
	var at int32
	for i := 0; ; i++ {
		if at == 0 {
			i += skip(tokens[i:], m.openings, &tags)
		}
		if i >= len(tokens)-endTokens {
			return tags, false
		}
		if at, doubtful = m.automaton.read(at, m.lexicon.spellings[tokens[i].symbol], &tags); doubtful {
			return Set{}, true
		}
	}
}

// skip counts the leading tokens that begin no longer rule, and adds their tags.
func skip(tokens []token, openings []opening, tags *Set) (skipped int) {
	var t0, t1, t2, t3 uint64 // A Set would live in memory, and each token would wait for the last one's store.
	for ; skipped+endTokens < len(tokens); skipped++ {
		this := &openings[tokens[skipped].symbol]
		if this.followers&(openings[tokens[skipped+1].symbol].mark|openings[tokens[skipped+2].symbol].mark|anyToken) != 0 {
			break
		}
		t0, t1, t2, t3 = t0|this.tags[0], t1|this.tags[1], t2|this.tags[2], t3|this.tags[3]
	}
	tags.AddAll(Set{t0, t1, t2, t3})
	return skipped
}

// read steps through a token's spelling, and adds the tags that it meets.
func (a *automaton) read(at int32, spelling []symbol, tags *Set) (to int32, doubtful bool) {
	for _, s := range spelling {
		at = a.step(at, s)
		tags.AddAll(a.states[at].tags)
		doubtful = doubtful || a.states[at].doubtful
	}
	return at, doubtful
}
