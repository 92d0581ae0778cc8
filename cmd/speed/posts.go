package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// These formats have the fields, and so the bulk, of the service's posts.
const (
	postFormat = `{"type":"tweet","id":"%[1]d","url":"https://x.com/%[4]s/status/%[1]d","twitterUrl":"https://twitter.com/%[4]s/status/%[1]d",` +
		`"text":"<text>","source":"Twitter for Android",<counts>,"createdAt":"%[2]s","lang":"<lang>","isReply":false,"inReplyToId":null,` +
		`"conversationId":"%[1]d","displayTextRange":[0,271],"inReplyToUserId":null,"inReplyToUsername":null,"author":` + authorFormat +
		`,"extendedEntities":{<media>},"card":null,"place":{},"entities":{"hashtags":[{"indices":[40,51],"text":"BuildLog"}],"symbols":[],` +
		`"user_mentions":[{"id_str":"7000001","indices":[0,9],"name":"qx7000001","screen_name":"qx7000001"}],"urls":[` + linkFormat + `]},` +
		`"quoted_tweet":<quoted>,"retweeted_tweet":null,"isLimitedReply":false,"communityInfo":null,"article":null}`
	authorFormat = `{"type":"user","userName":"%[4]s","url":"https://x.com/%[4]s","twitterUrl":"https://twitter.com/%[4]s","id":"%[3]d",` +
		`"name":"%[4]s","isVerified":false,"isBlueVerified":true,"verifiedType":null,` +
		`"profilePicture":"https://pictures.example/profile_images/<key>/portrait_normal.jpg",` +
		`"coverPicture":"https://pictures.example/profile_banners/%[3]d/<key>","description":"","location":"","followers":1873,"following":412,` +
		`"canDm":false,"canMediaTag":true,"createdAt":"Thu Jun 04 08:15:42 +0000 2015","entities":{"description":{"urls":[]},"url":{}},` +
		`"fastFollowersCount":0,"favouritesCount":5210,"hasCustomTimelines":true,"isTranslator":false,"mediaCount":318,"statusesCount":7764,` +
		`"withheldInCountries":[],"affiliatesHighlightedLabel":{},"possiblySensitive":false,"pinnedTweetIds":["<key>"],` +
		`"profile_bio":{"description":"<bio>","entities":{"url":{"urls":[` + linkFormat + `]}}},"isAutomated":false}`
	linkFormat  = `{"display_url":"blog.example/notes/…","expanded_url":"https://blog.example/notes/<key>","indices":[0,23],"url":"https://t.co/Zk3vQ9xw1B"}`
	mediaFormat = `"media":[{"type":"video","id_str":"<key>","media_key":"13_<key>","url":"https://t.co/Zk3vQ9xw1B","indices":[272,295],` +
		`"expanded_url":"https://x.com/%[4]s/status/%[1]d/video/1","media_url_https":"https://pictures.example/thumbs/<key>.jpg",` +
		`"ext_media_availability":{"status":"Available"},"media_results":{"id":"<key><key><key>","result":{"id":"<key><key><key>","media_key":"13_<key>"}},` +
		`"features":{"large":{"faces":[` + box + `]},"orig":{"faces":[` + box + `]}},"sizes":{"large":` + box + `},` +
		`"original_info":{"focus_rects":[` + box + `,` + box + `,` + box + `,` + box + `,` + box + `],"height":1080,"width":1920},` +
		`"video_info":{"variants":[` + variant + `,` + variant + `,` + variant + `,` + variant + `]}}]`
	box     = `{"h":720,"w":1280,"x":0,"y":0}`
	variant = `{"bitrate":2176000,"content_type":"video/mp4","url":"https://clips.example/<key>/vid/avc1/1280x720/<key>.mp4"}`
)

// What real posts are like, and how many different ones a corpus draws from.
const (
	medianTextBytes = 305 // for a mean of 555
	quotingShare    = 0.33
	mediaShare      = 0.39
	mainLangShare   = 0.78
	poolSize        = 20_000
	postsPerPage    = 20
)

// fetched is when every corpus was collected.
var fetched = time.Date(2026, time.September, 29, 9, 0, 0, 0, time.UTC)

// A pool is posts as formats that lack only an id, a time, an author's id and a handle.
type pool []string

func newPool(main language, size int) pool {
	rng := rand.New(rand.NewPCG(seed, 2))
	words := newVocabulary(rng)
	posts := make(pool, size)
	for i := range posts {
		lang := english
		if (rng.Float64() < mainLangShare) == (main == japanese) {
			lang = japanese
		}
		quoted := "null"
		if rng.Float64() < quotingShare {
			quoted = string(appendPost(nil, draft(rng, words, lang, "null"), fetched.AddDate(0, -2, 0), i, 1<<30+i, ""))
		}
		posts[i] = draft(rng, words, lang, quoted)
	}
	return posts
}

func draft(rng *rand.Rand, words vocabulary, lang language, quoted string) string {
	text := words.text(rng, lang, min(15_000, 1+logNormal(rng, medianTextBytes, 1.08)))
	if rng.IntN(2) == 0 {
		text += " https://t.co/Zk3vQ9xw1B"
	}
	media := ""
	if rng.Float64() < mediaShare {
		media = mediaFormat
	}
	likes := logNormal(rng, 5, 2.4)
	counts := fmt.Sprintf(`"retweetCount":%d,"replyCount":%d,"likeCount":%d,"quoteCount":%d,"viewCount":%d,"bookmarkCount":%d`,
		likes/7, likes/10, likes, likes/50, 120*likes+rng.IntN(1000), likes/4)
	return strings.NewReplacer("<text>", text, "<counts>", counts, "<lang>", string(lang), "<quoted>", quoted,
		"<bio>", words.text(rng, lang, 260), "<key>", strconv.FormatInt(rng.Int64(), 10),
	).Replace(strings.Replace(postFormat, "<media>", media, 1))
}

// appendPost completes a format. An id is its time and a serial number of under 22 bits, as on X.
func appendPost(out []byte, format string, made time.Time, serial, author int, handle string) []byte {
	const idEpoch = 1288834974657
	if handle == "" {
		handle = "qx" + strconv.Itoa(author)
	}
	return fmt.Appendf(out, format, (made.UnixMilli()-idEpoch)<<22+int64(serial), made.Format(time.RubyDate), author, handle)
}

// A stream is one sample's posts, newest first over four weeks, with about three to an author.
type stream struct {
	pool  pool
	posts int
	// first is the serial number of the first post, which keeps the streams of one run apart.
	first int
	// handle is set for an organization's timeline.
	handle string
}

// appendPost writes the nth post. One in 200 repeats the one before, so that there is something to deduplicate.
func (s stream) appendPost(out []byte, n int) []byte {
	if n%200 == 199 {
		n--
	}
	rng := rand.New(rand.NewPCG(seed, uint64(s.first+n)))
	made := fetched.Add(-28 * 24 * time.Hour / time.Duration(s.posts) * time.Duration(n+1))
	author := 1e9 + s.first
	if s.handle == "" {
		author += rng.IntN(s.posts / 3)
	}
	return appendPost(out, pick(rng, s.pool), made, s.first+n, author, s.handle)
}

func (s stream) pages() int { return (s.posts + postsPerPage - 1) / postsPerPage }

// page is a response body, and how many posts it lists.
func (s stream) page(number int) (body []byte, posts int) {
	body = append(make([]byte, 0, 128<<10), `{"tweets":[`...)
	for n := number * postsPerPage; n < s.posts && posts < postsPerPage; n, posts = n+1, posts+1 {
		body = append(s.appendPost(body, n), ',')
	}
	return fmt.Appendf(body[:len(body)-1], `],"has_next_page":true,"next_cursor":"after-%d"}`, number), posts
}
