package collect

import (
	"strings"

	"github.com/tidwall/gjson"

	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
)

// reusePages puts earlier runs' pages into a new one, and writes and returns its log.
//
// A scheduled study reuses each day many times, and a day has many small pages. So they are joined into one the first
// time, and later runs link to that.
func reusePages(run *store.Run, pages archive.Reused) (store.Attempts, error) {
	var attempts store.Attempts
	for len(pages) > 0 {
		attempt := pages[0].Attempt
		n := 1
		for attempt.Day != 0 && n < len(pages) && sameDay(pages[n].Attempt, attempt) {
			n++
		}
		var err error
		if n == 1 {
			err = run.LinkPage(pages[0].From, &attempt)
		} else {
			attempt, err = joinPages(run, pages[:n])
		}
		if err != nil {
			return nil, err
		}
		attempts = append(attempts, attempt)
		pages = pages[n:]
	}
	return attempts, run.WriteLog(attempts)
}

func sameDay(a, b store.Attempt) bool { return a.Sample == b.Sample && a.Day == b.Day }

// joinPages saves the posts of a day's pages, byte for byte, as one page in the service's shape.
func joinPages(run *store.Run, pages archive.Reused) (store.Attempt, error) {
	first := pages[0].Attempt
	query := queries.Bounded(run.Outcome(first.Sample).Query, first.Day.Unix(), (first.Day + 1).Unix())
	joined := store.Attempt{
		Event: store.Settled, Place: store.Place{Sample: first.Sample, Day: first.Day}, Time: first.Time,
		Path: first.Path, Params: store.Params{Query: query, QueryType: first.Params.QueryType}, Status: first.Status,
		ReusedFrom: first.ReusedFrom,
	}
	var posts, marks []string
	for _, page := range pages {
		body, err := page.From.ReadPage(&page.Attempt)
		if err != nil {
			return joined, err
		}
		for _, list := range gjson.GetManyBytes(body, "tweets", "data.tweets") {
			for _, entry := range list.Array() {
				posts = append(posts, entry.Raw)
			}
		}
		joined.Posts += page.Attempt.Posts
		joined.Credits += page.Attempt.Credits
		joined.Erased += page.Attempt.Erased
		marks = append(marks, strings.Fields(page.Attempt.ErasedMarks)...)
	}
	joined.ErasedMarks = strings.Join(marks, " ")
	body := `{"tweets":[` + strings.Join(posts, ",") + `],"has_next_page":false,"next_cursor":null}`
	err := run.SavePage(&joined, first.Day.String(), []byte(body))
	return joined, err
}
