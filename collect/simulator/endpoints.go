package simulator

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	searchPath   = "/twitter/tweet/advanced_search"
	timelinePath = "/twitter/user/last_tweets"
	profilePath  = "/twitter/user/info"
	balancePath  = "/oapi/my/info"
)

func (s *Service) route(r *http.Request, asked request) answer {
	if r.Method != http.MethodGet {
		return rejection(http.StatusMethodNotAllowed, "Method Not Allowed")
	}
	switch r.URL.Path {
	case searchPath:
		return s.search(asked)
	case timelinePath:
		return s.timeline(asked)
	case profilePath:
		return s.profile(asked)
	case balancePath:
		return s.balance()
	}
	return rejection(http.StatusNotFound, "Not Found")
}

func (s *Service) search(r request) answer {
	query := r.parameters.Get("query")
	order := r.parameters.Get("queryType")
	if strings.TrimSpace(query) == "" {
		return rejection(http.StatusBadRequest, "query is required")
	}
	if order != "" && order != "Latest" && order != "Top" {
		return invalidParameter("queryType", "must be Latest or Top")
	}
	c := chain{search: parseSearch(query), top: order == "Top"}
	if len(query) <= maxQueryBytes {
		c.view = s.searches[c.terms]
	}
	at, valid := s.open(&c, r, order+" "+query)
	if !valid {
		return rejection(http.StatusBadRequest, "cursor is not valid")
	}
	p := c.serve(at, r.fault)
	body := searchBody{s.list(c.stream, p, r), r.paging(p)}
	if !p.more {
		body.NextCursor = nil
		if at.Chain%2 == 0 {
			body.NextCursor = new("")
		}
	}
	return jsonAnswer(http.StatusOK, body).billedFor(p)
}

func (s *Service) timeline(r request) answer {
	name := r.parameters.Get("userId")
	if name == "" {
		name = "@" + strings.ToLower(r.parameters.Get("userName"))
	}
	if name == "@" {
		return rejection(http.StatusBadRequest, "userName or userId is required")
	}
	replies, _ := strconv.ParseBool(r.parameters.Get("includeReplies"))
	c := chain{stream: s.accounts[name], noReplies: !replies}
	at, valid := s.open(&c, r, name)
	if !valid {
		return rejection(http.StatusBadRequest, "cursor is not valid")
	}
	p := c.serve(at, r.fault)
	body := timelineBody{Status: "success", Message: "success", paging: r.paging(p)}
	body.Data.postList = s.list(c.stream, p, r)
	if at.Served == 0 && len(p.ids) > 0 {
		body.Data.Pin = s.pin(c.stream, r.now)
	}
	return jsonAnswer(http.StatusOK, body).billedFor(p)
}

// pin is the account's last post of its own before the previous month began.
func (s *Service) pin(account *stream, now time.Time) *wirePost {
	year, month, _ := now.UTC().Date()
	before := idFrom(time.Date(year, month-1, 1, 0, 0, 0, 0, time.UTC))
	own := view{stream: account, noReplies: true, noReposts: true}
	for id := range own.newestFirst(daysBefore(before, lookBackDays), before) {
		return new(s.render(account.post(id), now))
	}
	return nil
}

// open readies a chain, and finds the request's place in it.
func (s *Service) open(c *chain, r request, name string) (at cursor, valid bool) {
	ceiling := idAfter(r.now)
	if c.until != 0 {
		ceiling = min(ceiling, c.until)
	}
	at = cursor{Chain: s.seed.named(name), Ceiling: ceiling, Below: ceiling}
	text := r.parameters.Get("cursor")
	if text != "" {
		at, valid = decodeCursor(text, at.Chain)
		if !valid {
			return at, false
		}
	}
	c.config = &s.config
	c.start = cursor{Chain: at.Chain, Ceiling: at.Ceiling, Below: at.Ceiling}
	return at, true
}

func (s *Service) list(from *stream, p page, r request) postList {
	posts := make([]wirePost, len(p.ids))
	for i, id := range p.ids {
		posts[i] = s.render(from.post(id), r.now)
		if r.fault == NoIDs {
			posts[i].ID, posts[i].URL = "", ""
		}
	}
	if r.fault == NoTweetsKey {
		return postList{Renamed: posts}
	}
	return postList{Tweets: posts}
}

func (r request) paging(p page) paging {
	fields := paging{HasNextPage: p.more, NextCursor: new(p.next.encode())}
	if r.fault == EchoKey {
		fields.Key = r.key
	}
	return fields
}

func (a answer) billedFor(p page) answer {
	a.posts = len(p.ids)
	a.withheld = p.withheld
	a.credits = postPrice * int64(max(1, a.posts))
	return a
}

func (s *Service) profile(r request) answer {
	handle := r.parameters.Get("userName")
	if handle == "" {
		return invalidParameter("userName", "field required")
	}
	a := errorIn200("user not found")
	found := s.accounts["@"+strings.ToLower(handle)]
	if found != nil {
		data := profileData{Unavailable: true, Reason: "Suspended"}
		if found.account.State != Suspended {
			data = profileData{wireAuthor: new(s.author(found.accountID(), found.account.Handle))}
			data.Protected = found.account.State == Protected
		}
		a = jsonAnswer(http.StatusOK, profileBody{Status: "success", Message: "success", Data: &data})
	}
	a.credits = profilePrice
	return a
}

func (s *Service) balance() answer {
	if s.config.Free {
		return jsonAnswer(http.StatusOK, balanceBody{Bonus: s.ledger.statedBalance()})
	}
	return jsonAnswer(http.StatusOK, balanceBody{Recharged: s.ledger.statedBalance()})
}
