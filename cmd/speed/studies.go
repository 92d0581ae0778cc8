package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xstudy/collect/store"
	"xstudy/queries"
)

// eightTags are the keyword lists of both programs' job.
var eightTags = [][]string{
	{"cost*", "price*", "token*", "expensive", "usage", "limit", "limits"},
	{"bug", "bugs", "debug*", "review*", "test*"},
	{"coordinat*", "orchestrat*", "parallel*", "swarm", "swarms"},
	{"sub agent", "sub agents", "subagent", "subagents"},
	{"enable*", "experimental", "flag", "flags", "set up", "setup"},
	{"model context protocol", "mcp"},
	{"opus"},
	{"iterm", "iterm2", "split pane", "split panes", "tmux"},
}

// manyTags deals keywords into lists of 50. A tenth are words of the corpus. The rest, as in any long list, are
// rare: words, stems, and phrases that start with a word of the corpus.
func manyTags(keywords int) [][]string {
	rng := rand.New(rand.NewPCG(seed, 3))
	common := slices.Compact(slices.Sorted(slices.Values(latinWords())))
	rng.Shuffle(len(common), func(i, j int) { common[i], common[j] = common[j], common[i] })
	all := coin(rng, keywords, 6, 11, []rune(latinLetters))
	for i := range all {
		switch i % 10 {
		case 0:
			all[i] = common[i/10]
		case 1, 2:
			all[i] += "*"
		case 3, 4:
			all[i] = pick(rng, common) + " " + all[i]
		}
	}
	return slices.Collect(slices.Chunk(all, 50))
}

// searchStudy writes a study of one search, named "all".
func (b *bench) searchStudy(name string, pages int, tags [][]string) (*queries.Study, error) {
	source := fmt.Appendf(nil, "name = %q\nquestion = \"How long does it take?\"\n\n[[search]]\nname = \"all\"\n"+
		"query = \"claude subagents -filter:retweets\"\nlatest_pages = %d\n\n[tags]\n", name, pages)
	for i, keywords := range tags {
		source = fmt.Appendf(source, "tag%d.keywords = [\"%s\"]\n", i+1, strings.Join(keywords, `", "`))
	}
	return b.saveStudy(name, source)
}

// shippedStudy writes one of the shipped studies under another name.
func (b *bench) shippedStudy(shipped, name string) (*queries.Study, error) {
	source, err := fs.ReadFile(queries.Shipped(), shipped+".toml")
	if err != nil {
		return nil, err
	}
	own := regexp.MustCompile(`(?m)^name = .*`).FindIndex(source)
	return b.saveStudy(name, slices.Concat(source[:own[0]], []byte("name = "+strconv.Quote(name)), source[own[1]:]))
}

func (b *bench) studyPath(name string) string {
	return filepath.Join(b.ws.Dir, "queries", name+".toml")
}

func (b *bench) saveStudy(name string, source []byte) (*queries.Study, error) {
	if err := b.ws.WriteFile(b.studyPath(name), source, store.PublicFile); err != nil {
		return nil, err
	}
	return queries.Load(b.studyPath(name))
}
