package buy

import (
	"errors"
	"testing"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

func TestWhatAnAttemptCostsAndMeans(t *testing.T) {
	const (
		reserved = 300
		notFound = `{"status":"error","msg":"user not found","data":null}`
	)
	prices := queries.Prices{CreditsPerPost: 15, CreditsPerProfile: 18}
	type meaning struct {
		usable        bool
		stop          store.Stop
		credits, held money.Credits
	}
	for name, c := range map[string]struct {
		path   string
		status int
		body   string
		err    error
		want   meaning
	}{
		"an empty page":       {service.SearchPath, 200, `{"tweets":[]}`, nil, meaning{usable: true, credits: 15}},
		"a cut-off body":      {service.SearchPath, 200, `{"tweets":[`, nil, meaning{held: reserved}},
		"no answer":           {service.SearchPath, 0, "", errors.New("reset"), meaning{held: reserved}},
		"never sent":          {service.SearchPath, 0, "", service.ErrUnreachable, meaning{}},
		"too many":            {service.SearchPath, 429, "", nil, meaning{}},
		"a bad query":         {service.SearchPath, 422, "", nil, meaning{stop: store.Rejected, held: 15}},
		"a wrong path":        {service.SearchPath, 404, "", nil, meaning{stop: store.WrongPath, held: 15}},
		"no credits":          {service.SearchPath, 402, "", nil, meaning{stop: store.NoCredits, held: 15}},
		"a search's error":    {service.SearchPath, 200, notFound, nil, meaning{held: 15}},
		"an unknown timeline": {service.TimelinePath, 200, notFound, nil, meaning{stop: store.UnknownAccount, held: 15}},
		"an unknown profile":  {service.ProfilePath, 200, notFound, nil, meaning{usable: true, credits: 18}},
	} {
		got := judge(c.path, service.Response{Status: c.status, Body: []byte(c.body)}, c.err, reserved, prices)
		if (meaning{got.fault == "", got.stop, got.credits, got.held}) != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
