package erase

import (
	"regexp"
	"strconv"
	"strings"

	"xstudy/collect/post"
	"xstudy/queries/usage"
)

const site = `(?i)^(?:https?://)?(?:\w+\.)?(?:x|twitter)\.com/`

var (
	authorIDForm = regexp.MustCompile(`^(\d+)$|` + site + `(?:i/user/|intent/\w+\?user_id=)(\d+)(?:[/?#&].*)?$`)
	handleForm   = regexp.MustCompile(`^@?(\w{1,20})$|` + site + `@?(\w{2,20})(?:[/?#&].*)?$`)
	notProfile   = regexp.MustCompile(site + `(?:search|home|explore|hashtag|intent)\b`)
	postIDForm   = regexp.MustCompile(`^p?(\d+)$|` + site + `(?:\w+|i/web)/status(?:es)?/(\d+)(?:[/?#].*)?$`)
)

// A Request names whom and what to forget.
type Request struct{ targets []target }

// A target is one account or post, under each name that it may be stored by.
type target struct {
	names []name
	// freeText is set for what is no handle, id or link, and so can only be an author as imported files gave it.
	freeText bool
}

// Errors do not quote what they were given.
var (
	errNoAuthor = &usage.Error{
		Problem: "--author has something that is no handle, id or profile link, and no author of an imported file",
		Mend: "give the name that follows @ on the profile (letters, digits and _), or the author exactly as " +
			"an imported file has it; repeat --author for each account",
	}
	errNoPost = &usage.Error{
		Problem: "--post has something that is no post's id or link",
		Mend:    "give the link, or the digits that follow /status/ in it; repeat --post for each post",
	}
)

// ParseRequest reads authors (handles, ids, links, or what an imported file had instead) and posts (ids or links).
// Bare digits are an id; a handle of digits needs its @.
func ParseRequest(authors, posts []string) (Request, error) {
	var r Request
	for _, arg := range authors {
		author, err := parseAuthor(strings.TrimSpace(arg))
		if err != nil {
			return Request{}, err
		}
		r.targets = append(r.targets, author)
	}
	for _, arg := range posts {
		id := canonicalID(captured(postIDForm, arg))
		if id == "" {
			return Request{}, errNoPost
		}
		r.targets = append(r.targets, target{names: []name{{postKind, id}}})
	}
	return r, nil
}

func parseAuthor(arg string) (target, error) {
	if id := canonicalID(captured(authorIDForm, arg)); id != "" {
		return target{names: []name{{authorKind, id}}}, nil
	}
	handle := strings.ToLower(captured(handleForm, arg))
	if handle != "" && !authorIDForm.MatchString(arg) && !notProfile.MatchString(arg) {
		return target{names: []name{{askedKind, handle}, importedAs(handle)}}, nil
	}
	if strings.Trim(arg, "@") == "" || strings.Contains(arg, "://") {
		return target{}, errNoAuthor
	}
	names := []name{importedAs(arg)}
	for _, key := range displayKeys(arg) {
		names = append(names, name{displayKind, key})
	}
	return target{names: names, freeText: true}, nil
}

// importedAs is the id that import gives an author who has neither a real one nor a handle.
func importedAs(author string) name {
	return name{authorKind, strconv.FormatUint(post.DerivedAuthorID(author), 10)}
}

// addTo counts a target as a request only if the list does not cover it yet.
func (r Request) addTo(list *List) {
	for _, target := range r.targets {
		if !list.add(target.names[0]) {
			continue
		}
		list.sets[0].requests++
		for _, n := range target.names[1:] {
			list.add(n)
		}
	}
}

// captured is the text of whichever group of the form matched.
func captured(form *regexp.Regexp, arg string) string {
	if groups := form.FindStringSubmatch(strings.TrimSpace(arg)); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}

func canonicalID(text string) string {
	id, err := strconv.ParseUint(text, 10, 64)
	if err != nil || id == 0 {
		return ""
	}
	return strconv.FormatUint(id, 10)
}
