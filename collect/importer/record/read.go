package record

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"xstudy/collect/post"
)

// A flaw is the reason why a record gives no post. It quotes nothing.
type flaw string

func (f flaw) Error() string { return string(f) }

const (
	noText flaw = "a post without text"
	noTime flaw = "a post without a usable date"
)

// errNoPost says that a record was never a post of the sample, so that nothing is lost.
var errNoPost = errors.New("no post")

var errEncoding = &Question{
	Problem: "its text is not UTF-8",
	Mend:    `save it again as UTF-8: in Excel, choose Save As and "CSV UTF-8"; or import the workbook itself`,
}

// oddities are what the records showed that the user should know.
type oddities struct {
	noZone, dayOnly, derivedIDs, ads bool
	// unreadCounts holds the fields that had a value that is no count.
	unreadCounts map[Field]bool
}

// first returns the first value of some columns that is not null.
func first(columns []*column) (string, *column) {
	for _, c := range columns {
		value := strings.TrimSpace(c.value)
		if !isNull(value) {
			return value, c
		}
	}
	return "", nil
}

func (p *plan) value(field Field) string {
	value, _ := first(p.own[field])
	return value
}

// anyValue reports whether one of the columns' values passes a test.
func anyValue(columns []*column, test func(string) bool) bool {
	for _, c := range columns {
		if c.value != "" && test(strings.TrimSpace(c.value)) {
			return true
		}
	}
	return false
}

// read makes a post of the record that the columns hold. The error is a flaw, errNoPost or errEncoding.
func (p *plan) read(seen *oddities) (post.Post, error) {
	if anyValue(p.own[isAd], holds) {
		seen.ads = true
		return post.Post{}, errNoPost
	}
	var out post.Post
	linkedID, linkedHandle := parseLink(p.value(URL))
	out.ID = p.id(linkedID)
	out.Text = textOf(p.own)
	dated := p.value(Time) != ""
	isFiller := p.value(postType) == "mock_tweet" || p.value(ID) == "-1"
	if isFiller || out.Text == "" && out.ID == 0 && !dated {
		return out, errNoPost
	}
	out.Time = p.time(out.ID, seen)
	switch {
	case out.Time == 0:
		return out, noTime
	case out.Text == "" && (!dated || !p.has(Text)):
		return out, noText
	}

	p.readAuthor(&out, linkedHandle)
	p.readKind(&out)
	if !utf8.ValidString(out.Text) || !utf8.ValidString(out.AuthorName) {
		return out, errEncoding
	}
	if language := p.value(Language); language != "" {
		out.Language, _ = parseLanguage(language)
	}
	out.Likes = p.count(Likes, seen)
	out.Views = p.count(Views, seen)
	out.Reposts = p.count(Reposts, seen)
	out.Replies = p.count(Replies, seen)

	// An id without a time in it, on a post from the years when all had one, is the file's own numbering.
	isNumbering := post.TimeOfID(out.ID) == 0 && out.Time > untimedIDsEnd && !p.smallIDs
	if out.ID == 0 || isNumbering {
		out.ID = post.DerivedPostID(&out)
		seen.derivedIDs = true
	}
	return out, nil
}

// id prefers the link's where the column's is missing, or is the same one rounded by JavaScript.
func (p *plan) id(linked uint64) uint64 {
	const rounding = 1024
	id := parseID(p.value(ID))
	if linked != 0 && (post.TimeOfID(id) == 0 || max(id, linked)-min(id, linked) <= rounding) {
		return linked
	}
	return id
}

// textOf returns the longest text, since the others are cut, and then an article's title and preview.
func textOf(columns map[Field][]*column) string {
	text := ""
	for _, c := range columns[Text] {
		value := c.value
		if isPythonBytes(value) {
			value = pythonString(value)
		}
		if len(value) > len(text) {
			text = value
		}
	}
	text = strings.TrimSpace(text)
	for _, c := range columns[article] {
		if !isNull(c.value) {
			text += "\n" + c.value
		}
	}
	return text
}

// time returns 0 if neither a date nor the id gives one.
func (p *plan) time(id uint64, seen *oddities) int64 {
	fromID := post.TimeOfID(id)
	value, c := first(p.own[Time])
	d, ok := parseDate(value)
	if !ok {
		return fromID
	}
	if d.precision == dayOnly {
		d.addClock(p.value(timeOfDay))
	}
	zone := p.options.Zone
	isUTC := d.precision == noZone && strings.Contains(squash(c.name), "utc")
	if isUTC {
		zone = time.UTC
	}
	unix, ok := d.unix(c.orders, zone)
	if !ok || p.timedIDs && max(unix-fromID, fromID-unix) <= zoneReach {
		return fromID
	}
	seen.noZone = seen.noZone || d.precision == noZone && !isUTC
	seen.dayOnly = seen.dayOnly || d.precision == dayOnly
	return unix
}

func (p *plan) readAuthor(out *post.Post, linkedHandle string) {
	out.Author = authorOf(p.own)
	out.AuthorName = p.value(displayName)
	if isPythonBytes(out.AuthorName) {
		out.AuthorName = pythonString(out.AuthorName)
	}
	written := p.value(handle)
	if out.Author.Handle == "" {
		out.Author.Handle = linkedHandle
	}
	if out.Author == (post.Author{}) && cmp.Or(written, out.AuthorName) != "" {
		out.AuthorName = cmp.Or(written, out.AuthorName)
		out.Author.ID = post.DerivedAuthorID(out.AuthorName)
	}
}

func authorOf(columns map[Field][]*column) post.Author {
	written, _ := first(columns[handle])
	id, c := first(columns[authorID])
	author := post.Author{ID: parseID(id), Handle: parseHandle(written)}
	isHash := author.ID == 0 && holds(id) && !floatID.MatchString(bareID(id))
	if isHash && (!hasRole(c.roles, handle) || author.Handle == "") {
		author.ID = post.DerivedAuthorID(id)
	}
	return author
}

var repostPrefix = regexp.MustCompile(`^RT @(\w{1,20}): ?`)

func namesReply(postType string) bool { return strings.Contains(strings.ToLower(postType), "repl") }

func namesRepost(postType string) bool {
	postType = strings.ToLower(postType)
	isRepost := strings.Contains(postType, "retweet") || strings.Contains(postType, "repost")
	return isRepost && !strings.Contains(postType, "quote") && !strings.Contains(postType, "comment")
}

// readKind says whether the post is a reply or a repost, and whether it has media. A repost takes its original's text.
func (p *plan) readKind(out *post.Post) {
	switch {
	case anyValue(p.own[isReply], holds) || anyValue(p.own[postType], namesReply):
		out.Reply = post.IsReply
	case p.repliesKnown:
		out.Reply = post.NotReply
	}
	switch {
	case anyValue(p.own[media], holds) || anyValue(p.original[media], holds):
		out.Media = post.HasMedia
	case len(p.own[media]) > 0:
		out.Media = post.NoMedia
	}

	originalID, _ := first(p.original[ID])
	hasOriginal := holds(originalID) && strings.ContainsAny(originalID, "0123456789")
	prefix := repostPrefix.FindStringSubmatch(out.Text)
	whole := textOf(p.original)
	if isNull(whole) {
		whole = ""
	}
	out.Repost = hasOriginal || whole != "" || prefix != nil ||
		anyValue(p.own[isRepost], holds) || anyValue(p.own[postType], namesRepost)
	if !out.Repost {
		return
	}
	linkedID, linkedHandle := parseLink(originalID)
	out.OriginalID = cmp.Or(parseID(originalID), linkedID)
	out.OriginalAuthor = authorOf(p.original)
	out.OriginalAuthor.Handle = cmp.Or(out.OriginalAuthor.Handle, linkedHandle)
	if prefix != nil {
		out.Text = out.Text[len(prefix[0]):]
		out.OriginalAuthor.Handle = cmp.Or(prefix[1], out.OriginalAuthor.Handle)
	}
	out.Text = cmp.Or(whole, out.Text)
}

func (p *plan) count(field Field, seen *oddities) int64 {
	value, c := first(p.own[field])
	if c == nil {
		return post.Unknown
	}
	n, ok := parseCount(strings.TrimSuffix(value, c.decimals))
	if ok {
		return n
	}
	if value != "-1" {
		if seen.unreadCounts == nil {
			seen.unreadCounts = map[Field]bool{}
		}
		seen.unreadCounts[field] = true
	}
	return post.Unknown
}
