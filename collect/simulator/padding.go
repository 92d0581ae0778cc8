package simulator

import (
	"encoding/json/jsontext"
	"strings"
	"unicode/utf8"
)

// The padding is the fields that no figure needs. They give pages their real
// size, and put handles and ids in odd places, where a careless export would
// leak them.

type postPadding struct {
	Source            string         `json:"source"`
	TwitterURL        string         `json:"twitterUrl"`
	ConversationID    string         `json:"conversationId"`
	DisplayTextRange  [2]int         `json:"displayTextRange"`
	InReplyToUserID   string         `json:"inReplyToUserId"`
	InReplyToUsername string         `json:"inReplyToUsername"`
	Entities          jsontext.Value `json:"entities"`
	Card              jsontext.Value `json:"card"`
	Place             struct{}       `json:"place"`
	Article           *struct{}      `json:"article"`
	IsLimitedReply    bool           `json:"isLimitedReply"`
}

type authorPadding struct {
	Type               string         `json:"type"`
	URL                string         `json:"url"`
	TwitterURL         string         `json:"twitterUrl"`
	IsVerified         bool           `json:"isVerified"`
	IsBlueVerified     bool           `json:"isBlueVerified"`
	VerifiedType       *string        `json:"verifiedType"`
	ProfilePicture     string         `json:"profilePicture"`
	CoverPicture       string         `json:"coverPicture"`
	Description        string         `json:"description"`
	Location           string         `json:"location"`
	Following          int            `json:"following"`
	Status             string         `json:"status"`
	CanDM              bool           `json:"canDm"`
	CanMediaTag        bool           `json:"canMediaTag"`
	CreatedAt          string         `json:"createdAt"`
	Entities           jsontext.Value `json:"entities"`
	FastFollowers      int            `json:"fastFollowersCount"`
	Likes              int            `json:"favouritesCount"`
	HasCustomTimelines bool           `json:"hasCustomTimelines"`
	IsTranslator       bool           `json:"isTranslator"`
	Media              int            `json:"mediaCount"`
	Posts              int            `json:"statusesCount"`
	Withheld           [0]string      `json:"withheldInCountries"`
	Affiliates         struct{}       `json:"affiliatesHighlightedLabel"`
	PossiblySensitive  bool           `json:"possiblySensitive"`
	Bio                jsontext.Value `json:"profile_bio"`
	IsAutomated        bool           `json:"isAutomated"`
}

type mediaPadding struct {
	ID           string         `json:"id_str"`
	URL          string         `json:"url"`
	ExpandedURL  string         `json:"expanded_url"`
	MediaURL     string         `json:"media_url_https"`
	SourceUserID string         `json:"source_user_id_str"`
	Features     jsontext.Value `json:"features"`
	Sizes        jsontext.Value `json:"sizes"`
}

// In these, $id and $handle stand for a private account's.
const (
	bioText  = `"A made-up person who builds small tools, reads too much and posts about both. Opinions are simulated."`
	linkJSON = `{"display_url":"example.com/$handle",` +
		`"expanded_url":"https://example.com/$handle/notes","indices":[0,23],"url":"https://t.co/sim$id"}`
	linksJSON   = `{"description":{"urls":[]},"url":{"urls":[` + linkJSON + `]}}`
	bioJSON     = `{"description":` + bioText + `,"entities":` + linksJSON + `}`
	mentionJSON = `{"hashtags":[],"symbols":[],"urls":[` + linkJSON + `],` +
		`"user_mentions":[{"id_str":"$id","indices":[0,12],"name":"$handle","screen_name":"$handle"}]}`
	imageJSON = `{"image_value":{"height":628,"width":1200,` +
		`"url":"https://images.example.com/cards/$id/preview?format=jpg&name=large"}}`
	cardJSON = `{"name":"summary_large_image","url":"https://t.co/sim$id","binding_values":[` +
		`{"key":"title","value":{"string_value":"Notes by $handle"}},` +
		`{"key":"description","value":{"string_value":` + bioText + `}},` +
		`{"key":"creator","value":{"user_value":{"id_str":"$id","path":[]}}},` +
		`{"key":"thumbnail_image","value":` + imageJSON + `},` +
		`{"key":"thumbnail_image_small","value":` + imageJSON + `},` +
		`{"key":"thumbnail_image_large","value":` + imageJSON + `},` +
		`{"key":"summary_photo_image","value":` + imageJSON + `},` +
		`{"key":"summary_photo_image_small","value":` + imageJSON + `},` +
		`{"key":"summary_photo_image_large","value":` + imageJSON + `},` +
		`{"key":"photo_image_full_size","value":` + imageJSON + `}]}`
	photoTagJSON = `{"all":{"tags":[{"name":"$handle","screen_name":"$handle","type":"user","user_id":"$id"}]},` +
		`"large":{"faces":[]},"orig":{"faces":[]}}`
	sizesJSON = `{"large":{"h":1152,"w":2048,"resize":"fit"},"medium":{"h":675,"w":1200,"resize":"fit"},` +
		`"small":{"h":383,"w":680,"resize":"fit"},"thumb":{"h":150,"w":150,"resize":"crop"}}`
)

func naming(template string, authorID uint64) jsontext.Value {
	filled := strings.ReplaceAll(template, "$id", decimal(authorID))
	return jsontext.Value(strings.ReplaceAll(filled, "$handle", privateHandle(authorID)))
}

func (w *wirePost) pad(p Post) {
	other := p.addressee()
	w.postPadding = &postPadding{
		Source:           "Twitter Web App",
		TwitterURL:       strings.Replace(w.URL, "x.com", "twitter.com", 1),
		ConversationID:   w.ID,
		DisplayTextRange: [2]int{0, min(utf8.RuneCountInString(w.Text), 280)},
		Entities:         naming(mentionJSON, other),
		Card:             naming(cardJSON, other),
	}
	if p.Reply {
		w.ConversationID = *w.InReplyToID
		w.InReplyToUserID = decimal(other)
		w.InReplyToUsername = privateHandle(other)
	}
	for i := range w.Extended.Media {
		w.Extended.Media[i].mediaPadding = &mediaPadding{
			ID:           decimal(p.originalID() + 1),
			URL:          p.link(),
			ExpandedURL:  w.URL + "/photo/1",
			MediaURL:     "https://images.example.com/media/" + w.ID + ".jpg",
			SourceUserID: decimal(other),
			Features:     naming(photoTagJSON, other),
			Sizes:        jsontext.Value(sizesJSON),
		}
	}
}

func (a *wireAuthor) pad(d *dice) {
	friend := firstPrivateID + 1 + uint64(d.below(4000))
	a.authorPadding = &authorPadding{
		Type:           "user",
		URL:            "https://x.com/" + a.UserName,
		TwitterURL:     "https://twitter.com/" + a.UserName,
		IsBlueVerified: d.chance(0.4),
		ProfilePicture: "https://images.example.com/profile_images/" + a.ID + "/portrait_normal.jpg",
		CoverPicture:   "https://images.example.com/profile_banners/" + a.ID + "/1500x500",
		Location:       "Nowhere in particular",
		Following:      d.below(2000),
		CanMediaTag:    true,
		CreatedAt:      "Tue Mar 05 09:30:00 +0000 2019",
		Entities:       naming(linksJSON, friend),
		Likes:          d.below(50000),
		Media:          d.below(900),
		Posts:          d.below(20000),
		Bio:            naming(bioJSON, friend),
	}
	if d.chance(0.2) {
		a.Bio = jsontext.Value(bioText)
	}
}
