package phrases

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/queries"
)

// A NearMiss is an @name or a #hashtag that holds one of a tag's keywords, in posts that do not have the tag.
type NearMiss struct {
	Tag string `json:"tag"`
	// Keyword is the tag's own, and Add is the one that would catch these posts.
	Keyword string `json:"keyword"`
	Add     string `json:"add"`
	Authors int    `json:"authors"`
}

var (
	mentionOrHashtag = regexp.MustCompile(`(?:^|[^\w@#])([@#]\w+)`)
	keywordMarks     = strings.NewReplacer(" ", "", "-", "", "_", "", ".", "", "*", "", "#", "", "$", "")
)

// NearMisses returns the names and hashtags that at least two authors use where a tag misses them, commonest first.
func NearMisses(texts []Text, tags []queries.Tag) ([]NearMiss, error) {
	matcher, err := keyword.Compile(tags)
	if err != nil {
		return nil, err
	}
	misses := []NearMiss{}
	letters := keywordLetters(tags)
	for name, users := range namesUsed(byAuthor(texts), matcher.Scanner()) {
		if len(users) < minAuthors {
			continue
		}
		for i, tag := range tags {
			at := slices.IndexFunc(letters[i], func(letters string) bool { return nearlyMatches(letters, name) })
			missed := countMissed(users, i)
			if at >= 0 && missed >= minAuthors && !isExcepted(tag, name) {
				misses = append(misses, NearMiss{tag.Name, tag.Keywords[at], name, missed})
			}
		}
	}
	slices.SortFunc(misses, func(a, b NearMiss) int {
		return cmp.Or(b.Authors-a.Authors, strings.Compare(a.Tag, b.Tag), strings.Compare(a.Add, b.Add))
	})
	return misses, nil
}

// namesUsed gives, for each name and hashtag, and each author who uses it, the tags of that author's posts with it.
func namesUsed(authors []author, scanner *keyword.Scanner) map[string]map[int][]keyword.Set {
	used := map[string]map[int][]keyword.Set{}
	for at, a := range authors {
		for _, text := range a.texts {
			tags := scanner.Match(text.Body)
			for _, found := range mentionOrHashtag.FindAllStringSubmatch(text.Body, -1) {
				name := found[1]
				if used[name] == nil {
					used[name] = map[int][]keyword.Set{}
				}
				used[name][at] = append(used[name][at], tags)
			}
		}
	}
	return used
}

// countMissed counts the authors who have a post without the tag.
func countMissed(users map[int][]keyword.Set, tag int) int {
	count := 0
	for _, posts := range users {
		if slices.ContainsFunc(posts, func(tags keyword.Set) bool { return !tags.Has(tag) }) {
			count++
		}
	}
	return count
}

// keywordLetters gives each tag's keywords as a name would hold them: without spaces or signs.
func keywordLetters(tags []queries.Tag) [][]string {
	letters := make([][]string, len(tags))
	for i, tag := range tags {
		for _, written := range tag.Keywords {
			letters[i] = append(letters[i], keywordMarks.Replace(keyword.Normalize(written)))
		}
	}
	return letters
}

func isExcepted(tag queries.Tag, name string) bool {
	return slices.ContainsFunc(tag.Except, func(phrase string) bool {
		return nearlyMatches(keywordMarks.Replace(keyword.Normalize(phrase)), name)
	})
}

// nearlyMatches asks more of a short keyword, which many names hold by chance: three letters must be a part of the
// name, and four or five must begin it or be a part. Longer ones may stand anywhere.
func nearlyMatches(letters, name string) bool {
	const beginning, anywhere = 4, 6
	bare := name[1:]
	joined := strings.ReplaceAll(bare, "_", "")
	switch {
	case letters == "" || !strings.Contains(joined, letters):
		return false
	case len(letters) >= anywhere, len(letters) >= beginning && strings.HasPrefix(joined, letters):
		return true
	}
	return slices.ContainsFunc(strings.Split(bare, "_"), func(part string) bool {
		return part == letters || strings.TrimRight(part, "0123456789") == letters
	})
}
