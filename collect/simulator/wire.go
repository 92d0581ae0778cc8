package simulator

// The shapes of the service's bodies.

type searchBody struct {
	postList
	paging
}

type timelineBody struct {
	Status  string `json:"status"`
	Code    int    `json:"code"`
	Message string `json:"msg"`
	Data    struct {
		Pin *wirePost `json:"pin_tweet"`
		postList
	} `json:"data"`
	paging
}

type postList struct {
	Tweets  []wirePost `json:"tweets,omitzero"`
	Renamed []wirePost `json:"results,omitzero"` // only under NoTweetsKey
}

type paging struct {
	HasNextPage bool    `json:"has_next_page"`
	NextCursor  *string `json:"next_cursor"`
	Key         string  `json:"api_key,omitzero"` // only under EchoKey
}

type profileBody struct {
	Status  string       `json:"status"`
	Message string       `json:"msg"`
	Data    *profileData `json:"data"`
}

type profileData struct {
	*wireAuthor
	Unavailable bool   `json:"unavailable,omitzero"`
	Reason      string `json:"unavailableReason,omitzero"`
}

type balanceBody struct {
	Recharged int64 `json:"recharge_credits"`
	Bonus     int64 `json:"total_bonus_credits"`
}

type wirePost struct {
	Type        string     `json:"type"`
	ID          string     `json:"id,omitzero"`
	URL         string     `json:"url,omitzero"`
	Text        string     `json:"text"`
	Reposts     int64      `json:"retweetCount"`
	Replies     int64      `json:"replyCount"`
	Likes       int64      `json:"likeCount"`
	Quotes      int64      `json:"quoteCount"`
	Views       *int64     `json:"viewCount"`
	CreatedAt   string     `json:"createdAt"`
	Language    string     `json:"lang"`
	Bookmarks   int64      `json:"bookmarkCount"`
	IsReply     bool       `json:"isReply"`
	InReplyToID *string    `json:"inReplyToId"`
	Author      wireAuthor `json:"author"`
	Extended    struct {
		Media []wireMedia `json:"media,omitzero"`
	} `json:"extendedEntities"`
	Quoted   *wirePost `json:"quoted_tweet"`
	Reposted *wirePost `json:"retweeted_tweet"`
	*postPadding
}

type wireAuthor struct {
	ID        string `json:"id"`
	UserName  string `json:"userName"`
	Name      string `json:"name"`
	Followers int64  `json:"followers"`
	Protected bool   `json:"protected"`
	*authorPadding
}

type wireMedia struct {
	Type string `json:"type"`
	*mediaPadding
}
