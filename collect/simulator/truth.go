package simulator

import "time"

// Truth lists, newest first, the posts that exist from one time up to but
// excluding another, whatever the service would lose or black out. The query is
// a topic's, "from:handle", or "@handle" for an account's timeline.
func (s *Service) Truth(query string, from, to time.Time) []Post {
	v := s.viewOf(query)
	posts := make([]Post, 0, s.Count(query, from, to))
	for id := range v.newestFirst(s.span(from, to)) {
		p := v.stream.post(id)
		p.Themes = p.themes()
		posts = append(posts, p)
	}
	return posts
}

// Count is the length of [Service.Truth], without making the posts.
func (s *Service) Count(query string, from, to time.Time) int {
	count := 0
	for range s.viewOf(query).newestFirst(s.span(from, to)) {
		count++
	}
	return count
}

// Expected is the mean volume of a topic on the UTC day that holds a time. It
// allows for the weekday, drift, bursts of days, rises and the step, but not for
// spikes or the luck of the day's bursts of minutes.
func (s *Service) Expected(query string, day time.Time) float64 {
	v := s.viewOf(query)
	if v.stream == nil {
		return 0
	}
	return v.stream.expected(dayOf(day))
}

func (s *Service) viewOf(query string) view {
	terms := parseSearch(query).terms
	v, found := s.searches[terms]
	if !found {
		return view{stream: s.accounts[terms], noReplies: true}
	}
	return v
}

// span bounds the ids of the posts that exist between two times.
func (s *Service) span(from, to time.Time) (floor, ceiling uint64) {
	return idFrom(from), min(idFrom(to), idAfter(s.config.Now()))
}
