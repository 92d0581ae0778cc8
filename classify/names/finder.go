package names

import (
	"maps"
	"slices"
	"sync"

	"xstudy/collect/post"
	"xstudy/queries"
)

// A Finder reads pages to learn who bears some candidates, and who writes them.
type Finder struct {
	*target
	mu       sync.Mutex
	evidence map[Key]Evidence
}

// A target is what a finder looks for. It never changes.
type target struct {
	candidates    map[Key]bool
	organizations map[Key]bool
	filter        filter
}

// NewFinder prepares to look for the candidates in a study's own text, and for any others.
func NewFinder(study *queries.Study, others ...Candidate) *Finder {
	t := &target{candidates: map[Key]bool{}, organizations: organizationsOf(study)}
	for _, candidate := range slices.Concat(CandidatesOf(study), others) {
		t.candidates[candidate.Key] = true
		t.filter.add(candidate)
	}
	return &Finder{target: t}
}

// Fresh returns a finder of the same candidates that has read nothing. It is cheap, where NewFinder is not.
func (f *Finder) Fresh() *Finder { return &Finder{target: f.target} }

// Found is what the pages read so far show.
func (f *Finder) Found() Found {
	f.mu.Lock()
	defer f.mu.Unlock()
	return Found{maps.Clone(f.evidence)}
}

// Read looks through a page. Several goroutines may call it at once.
func (f *Finder) Read(page *post.Page) {
	if len(f.candidates) == 0 {
		return
	}
	var buffer [64]Token
	for i := range page.Posts {
		p := &page.Posts[i]
		f.readAccount(p.Author.Handle, p.AuthorName)
		f.readAccount(p.OriginalAuthor.Handle, "")
		f.readText(p, buffer[:0])
	}
	for i := range page.References {
		f.readAccount(page.References[i].Author.Handle, page.References[i].AuthorName)
	}
}

func (f *Finder) readAccount(handle, display string) {
	account := KeyOf(handle)
	if handle != "" {
		f.addBearer(account, account)
	}
	if display != "" {
		eachNameOf(display, func(key Key) { f.addBearer(key, account) })
	}
}

func (f *Finder) readText(p *post.Post, buffer []Token) {
	for rest := p.Text; ; {
		var text string
		text, rest = f.filter.next(rest)
		if text == "" {
			return
		}
		tokens := AppendTokens(buffer, text)
		for i, token := range tokens {
			if token.Kind == Mention {
				f.addBearer(token.Key, token.Key)
			}
			eachStretch(text, tokens[i:], func(key Key, _ Token) bool {
				wanted := f.candidates[key]
				if wanted && !token.InLink {
					f.addWriter(key, p)
				}
				return wanted
			})
		}
	}
}

func (f *Finder) addBearer(key, account Key) {
	switch {
	case !f.candidates[key]:
	case f.organizations[account]:
		f.add(key, Evidence{Organizations: []Key{account}})
	default:
		f.add(key, Evidence{Private: true})
	}
}

// addWriter counts a post's author, unless it is the very account that bears the name.
func (f *Finder) addWriter(key Key, p *post.Post) {
	writer := WriterOf(p)
	if writer != key {
		f.add(key, Evidence{Writers: []uint16{uint16(writer * keyPrime >> 40)}})
	}
}

// WriterOf stands for the author of a post's words, who for a repost is the original's. Where the input has no
// authors, posts stand in for them.
func WriterOf(p *post.Post) Key {
	author := p.Author
	id := p.ID
	if p.Repost {
		author = p.OriginalAuthor
		id = p.OriginalID
	}
	switch {
	case author.Handle != "":
		return KeyOf(author.Handle)
	case author.ID != 0:
		id = author.ID
	}
	return Key(id) * keyPrime
}

func (f *Finder) add(key Key, more Evidence) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.evidence == nil {
		f.evidence = map[Key]Evidence{}
	}
	known := f.evidence[key]
	// A query's word is in every post, and after a few nearly all of them add nothing.
	if len(more.Writers) == 1 && len(known.Writers) == enoughWriters && more.Writers[0] >= slices.Max(known.Writers) {
		return
	}
	f.evidence[key] = known.merge(more)
}
