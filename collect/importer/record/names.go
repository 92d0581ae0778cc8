package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Field is something that a record can tell about a post.
type Field string

// The fields that --map can name.
const (
	ID       Field = "id"
	Time     Field = "time"
	Text     Field = "text"
	Author   Field = "author"
	Language Field = "language"
	Likes    Field = "likes"
	Views    Field = "views"
	Reposts  Field = "reposts"
	Replies  Field = "replies"
	URL      Field = "url"
)

var mappable = []Field{ID, Time, Text, Author, Language, Likes, Views, Reposts, Replies, URL}

// The fields that are found by name alone. The first three are the forms of Author.
const (
	authorID    Field = "author id"
	handle      Field = "handle"
	displayName Field = "display name"
	timeOfDay   Field = "time of day"
	article     Field = "article"
	media       Field = "has media"
	isRepost    Field = "is repost"
	isReply     Field = "is reply"
	postType    Field = "type"
	isAd        Field = "is ad"
	// followers is not kept. It shows that a record describes an account too.
	followers Field = "followers"
)

// names lists, for each field, the names of its columns in lower case and without punctuation, best rank first.
// Two columns of one rank that disagree are a question for the user. A name may stand under several fields,
// and the column's values then decide.
//
// A name also matches after a word for "post", as in tweet_text. A count's also matches beside a word for "number".
//
//nolint:misspell // Some names are in other languages.
var names = map[Field][]string{
	ID: {
		"idstr restid",
		"tweetid postid statusid tweetids idtweet twitterid twid tid",
		"id tweet",
	},
	URL: {
		"tweeturl tweetlink posturl postlink statusurl statuslink permalink permanenturl twitterurl",
		"url link href tweet enlace lien",
	},
	Time: {
		"createdat created createdatutc createdutc createddate createdtime createdon createdatiso createtime " +
			"createdate createat creationdate creationtime datecreated timecreated posted postedat postedon " +
			"posteddate postedtime dateposted timeposted published publishedat publisheddate publishdate " +
			"publishtime datepublished publicationdate pubdate tweetedat tweetdate tweettime tweetdatetime " +
			"tweettimestamp postdate posttime timestamputc parsedcreatedat",
		"date dates datetime timestamp timestampms ts tsms time timeparsed utc utctime dateutc datetimeutc timeutc " +
			"fecha data datum tanggal tarih дата 日付 日時 投稿日時 时间 日期 发布时间 날짜",
		"localtime day",
	},
	timeOfDay: {"time hour hora heure uhrzeit waktu saat"},
	Text: {
		"fulltext extendedtweetfulltext notetweettext noteposttext notetweetnotetweetresultstext extendedtext",
		"text texts tweet tweets post content contents rawcontent body embeddedtext textcontent rawtext rawtweet " +
			"originaltext originaltweet texto texte testo teks tekst текст 本文 テキスト 内容 正文 내용",
		"message status renderedcontent cleantext cleanedtext cleantweet cleanedtweet",
		"description",
	},
	article: {"articletitle", "articlepreviewtext"},
	authorID: {
		"useridstr authoridstr userrestid authorrestid",
		"authorid userid accountid posterid fromuserid iduser",
		"author user uid authorhash userhash",
		"username",
	},
	handle: {
		"screenname userscreenname authorscreenname authorusername userusername handle userhandle authorhandle " +
			"twitterhandle usertag userposted fromuser",
		"username author user account poster originalauthor usuario nombredeusuario autor auteur ユーザー名 用户名",
		"authorname accountname",
	},
	displayName: {
		"displayname userdisplayname authordisplayname authorname fullname username",
		"name nickname userscreenname screenname author user account poster usuario autor auteur ユーザー名 用户名",
	},
	Language: {"lang language languagecode langcode isolanguagecode idioma langue sprache bahasa 言語 语言"},
	Likes: {
		"like likes likedcount favorite favorites favourite favourites favoritedcount fav favs faves hearts " +
			"megusta curtidas いいね いいね数 点赞 点赞数",
		"favouritescount favoritescount",
	},
	Views: {"view views vistas 表示回数 浏览量", "impression impressions"},
	Reposts: {
		"retweet retweets retweetedcount repost reposts rt rts retuits リツイート数 リポスト数 转发 转发数",
		"share shares",
	},
	Replies:  {"reply replies respuestas 返信数 回复数", "comment comments comentarios 评论数"},
	isRepost: {"isretweet isrepost isrt retweet repost rt"},
	isReply: {
		"isreply reply replytosid replytoid replytostatusid replytotweetid " +
			"referencedtweetsrepliedtoid referencedpostsrepliedtoid",
	},
	postType:  {"type referencedtweetstype referencedpoststype referencetype"},
	isAd:      {"promoted ispromoted isad"},
	followers: {"followers followerscount followercount"},
	media: {
		"media hasmedia mediatype mediaurl mediaurls medialinks mediakeys mediaphotos mediavideos mediaanimated " +
			"photos videos video images imageurl imageurls imagelink hasimages hasvideo " +
			"attachmentsmedia attachmentsmediakeys " +
			"entitiesmedia extendedentities extendedentitiesmedia extendedentitiesmediatype extendedtweetentitiesmedia",
	},
}

// The ranks that other code asks about.
const (
	// wholeTextRank holds a text that the next rank may hold cut.
	wholeTextRank = 0
	// descriptionRank and accountLikesRank hold names that are more often an account's than a post's.
	descriptionRank  = 3
	accountLikesRank = 1
	// postedRank holds the times whose names say that they are the post's.
	postedRank = 0
	// plainIDRank holds the ids whose names do not say whose they are.
	plainIDRank = 2
)

var (
	counts = []Field{Likes, Views, Reposts, Replies}
	// ofOriginal are the fields that are read of the post that a repost copies.
	ofOriginal = []Field{ID, Text, article, authorID, handle, media}

	postPrefix  = regexp.MustCompile(`^(tweet|post|status|twitter)`)
	numberAffix = regexp.MustCompile(
		`^(numberof|numof|noof|countof|number|total|count|num|nb|no|n)|(counts?|cnt|num)$`)
	replyPrefix    = regexp.MustCompile(`^inreplyto`)
	originalPrefix = regexp.MustCompile(
		`^(referenced(tweets|posts))?re(tweet|post)(ed)?(statusresult|status|tweet|post)?`)
	// wholeOriginal matches a column that holds the original's id or link under no further name.
	wholeOriginal = regexp.MustCompile(`^retweeted(status|tweet)$`)
	inBrackets    = regexp.MustCompile(`\s*\(.*\)`)
)

// A role is a field that a column may hold.
type role struct {
	field Field
	rank  int
	// original says that the field is of the post that a repost copies.
	original bool
}

var rolesByKey = func() map[string][]role {
	index := map[string][]role{}
	for field, ranks := range names {
		for rank, keys := range ranks {
			for key := range strings.FieldsSeq(keys) {
				index[key] = append(index[key], role{field: field, rank: rank})
			}
		}
	}
	return index
}()

// wrappers are the steps of a path that say nothing about the value at its end.
var wrappers = []string{
	"data", "result", "legacy", "core", "publicmetrics", "metrics", "stats", "statistics", "engagement",
	"json", "raw", "rawjson", "numberlong", "numberint",
}

// keyOf returns a column's name as the table of names spells it.
func keyOf(name string) string {
	name = inBrackets.ReplaceAllString(name, "")
	steps := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '/' })
	var key strings.Builder
	for _, step := range steps {
		letters := squash(step)
		switch {
		case len(steps) > 1 && (slices.Contains(wrappers, letters) || isDigits(letters) || step == "$date"):
		case letters == "userresults":
			key.WriteString("user")
		default:
			key.WriteString(letters)
		}
	}
	return key.String()
}

// squash keeps a name's letters and digits, in lower case.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// rolesOf returns what a column may hold, to judge by its name.
func rolesOf(name string) []role {
	key := keyOf(name)
	if roles := ownRoles(key); roles != nil {
		return roles
	}
	key = postPrefix.ReplaceAllString(key, "")
	if wholeOriginal.MatchString(key) {
		return []role{{field: ID, rank: plainIDRank, original: true}}
	}
	prefix := originalPrefix.FindString(key)
	if prefix == "" {
		return nil
	}
	var roles []role
	for _, r := range ownRoles(key[len(prefix):]) {
		if slices.Contains(ofOriginal, r.field) {
			roles = append(roles, role{field: r.field, rank: r.rank, original: true})
		}
	}
	return roles
}

func ownRoles(key string) []role {
	for _, spelling := range []string{key, postPrefix.ReplaceAllString(key, "")} {
		if roles := rolesByKey[spelling]; roles != nil {
			return roles
		}
		if replyPrefix.MatchString(spelling) {
			return []role{{field: isReply}}
		}
		for _, r := range rolesByKey[numberAffix.ReplaceAllString(spelling, "")] {
			if slices.Contains(counts, r.field) {
				return []role{r}
			}
		}
	}
	return nil
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// wordsOf splits a name at punctuation and capitals.
func wordsOf(name string) []string {
	spaced := strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(spaced, func(r rune) bool { return !unicode.IsLetter(r) })
}

// stems match a word that makes a column likely for a field, in a name that the table lacks.
var stems = map[Field]*regexp.Regexp{
	ID:       regexp.MustCompile(`^id$`),
	Time:     regexp.MustCompile(`^(date|time|created|posted)`),
	Text:     regexp.MustCompile(`^(text|content)`),
	Author:   regexp.MustCompile(`^(author|username|handle|screen|account)`),
	Language: regexp.MustCompile(`^lang`),
	Likes:    regexp.MustCompile(`^(likes?|favou?rites?|favs?)$`),
	Views:    regexp.MustCompile(`^(views?|impressions?)$`),
	Reposts:  regexp.MustCompile(`^(retweets?|reposts?)$`),
	Replies:  regexp.MustCompile(`^(reply|replies|comments?)$`),
	URL:      regexp.MustCompile(`^(url|link)$`),
}

// These match the words of a name, joined by spaces, that says whose column it is, as in "tweet_author_handle".
var (
	handleWords   = regexp.MustCompile(`(author|user|user ?name|screen ?name|handle|account)$`)
	authorIDWords = regexp.MustCompile(`(author|user|account) ?(id|hash)( str)?$`)
	otherAccount  = regexp.MustCompile(`repl|\bto\b|mention|tagged|retweet|\brt\b|repost|quot|orig|parent|target|` +
		`source|search|query|\b(is|has)\b|verif`)
)

// aboutSomethingElse matches a word that ties a column to an account, another post, the collection or an analysis.
// Such a column is never taken on its values alone.
var aboutSomethingElse = regexp.MustCompile(`^(user|author|account|profile|follow|join|bio|desc|locat|place|name|` +
	`screen|quot|retweeted|original|parent|conversation|thread|mention|hashtag|url|link|media|source|query|search|` +
	`keyword|scrap|collect|crawl|fetch|retriev|download|extract|export|captur|sav|insert|import|ingest|process|` +
	`updat|modif|edit|load|added|last|since|until|start|end|birth|rate|ratio|avg|mean|median|log|norm|scal|score|` +
	`pred|label|sentiment|topic|summar|translat|token|note|reason|error|title)|^(in|to|is|has|per|by)$`)
