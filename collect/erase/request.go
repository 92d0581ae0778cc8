package erase

import (
	"regexp"
	"strconv"
	"strings"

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
type Request struct{ names []name }

// ParseRequest reads authors (handles, ids or links) and posts (ids or links). Bare digits are an id; a handle of
// digits needs its @. An error does not quote what it was given.
func ParseRequest(authors, posts []string) (Request, error) {
	var r Request
	for _, arg := range authors {
		n := name{askedKind, strings.ToLower(captured(handleForm, arg))}
		if id := captured(authorIDForm, arg); id != "" {
			n = name{authorKind, canonicalID(id)}
		}
		if n.text == "" || n.kind == askedKind && notProfile.MatchString(strings.TrimSpace(arg)) {
			return Request{}, &usage.Error{
				Problem: "--author has something that is no handle, id or profile link",
				Mend:    "give the name that follows @ on the profile (letters, digits and _), not a display name; repeat --author for each account",
			}
		}
		r.names = append(r.names, n)
	}
	for _, arg := range posts {
		id := canonicalID(captured(postIDForm, arg))
		if id == "" {
			return Request{}, &usage.Error{
				Problem: "--post has something that is no post's id or link",
				Mend:    "give the link, or the digits that follow /status/ in it; repeat --post for each post",
			}
		}
		r.names = append(r.names, name{postKind, id})
	}
	return r, nil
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
