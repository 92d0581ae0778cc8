package simulator

import "time"

// Config sets how the service behaves. The zero value is a paid account on a
// service with no faults. Its functions are called from concurrent requests,
// with no lock held.
type Config struct {
	// Key is the one API key accepted. If empty, any key is.
	Key string
	// Now is the world's clock, time.Now by default. Later posts do not exist,
	// and counts grow for a day. A synctest bubble's own clock starts in 2000,
	// before the first post.
	Now func() time.Time
	// Free makes it an account that never paid: one request in 5 s, not 20 a
	// second, and bonus credits only.
	Free bool
	// Rate is the requests allowed a second, over all endpoints, by a sliding
	// window on the real (or synctest) clock: 0 for the tier's, negative for
	// no limit.
	Rate float64
	// Balance is the credits at the start, 0 for plenty. The page that spends
	// the last of them may overdraw; later ones get a 402.
	Balance int64
	// Latency delays each answer. A request is billed when it arrives.
	Latency time.Duration
	// BillErrors charges 15 credits for a failed attempt on a billed endpoint,
	// unless it was refused for its key, its rate or a lack of credits.
	BillErrors bool
	// WideLoss makes a Latest search silently lose a seeded third of its posts,
	// on every page, if it has a time bound and spans more than 250 posts.
	WideLoss bool
	// DepthLimit, unless 0, ends each chain cleanly after this many posts.
	DepthLimit int
	// ShortPages is the seeded share of pages that are short in mid-chain.
	ShortPages float64
	// FalseLast is the chance that a full page says it is the last, and
	// FalseEmpty that a page comes back empty and final. Both are drawn anew
	// when a request is repeated. [Service.SetFalsePages] changes them.
	FalseLast, FalseEmpty float64
	// Padding gives posts the fields that bring real ones to about 5 KB.
	Padding bool
	// Blackout hides the posts of the times for which it is true.
	Blackout func(time.Time) bool
	// Fault is asked once about every call. A refusal for the key, the rate or
	// the balance takes precedence over its answer.
	Fault func(Call) Fault
}

// Call is one request that reached the service.
type Call struct {
	// N counts from 1, in order of arrival.
	N int
	// At is the time of arrival on the real (or synctest) clock.
	At time.Time

	Path, Query, QueryType, Handle, Cursor string

	// Status, Posts and Credits are filled in only in [Service.Calls]. Status
	// is 0 if no answer was sent.
	Status  int
	Posts   int
	Credits int64
	// Withheld is how many posts a false last or false empty page kept back from
	// the next page or its own. It too is filled in only in [Service.Calls].
	Withheld int
}

// Fault is what goes wrong with one call. None outlasts its call: a lasting
// fault is one that [Config.Fault] keeps returning.
type Fault struct {
	Kind FaultKind
	// RetryAfter, unless empty, is sent as the Retry-After header.
	RetryAfter string
	// Location is where a Redirect points; by default, a path on the service.
	Location string
}

// FaultKind is one way to misbehave. Those that alter a page are billed as
// the page, and leave the other endpoints alone. Those that need a previous
// page leave the first one alone.
type FaultKind int

// The kinds of fault.
const (
	None           FaultKind = iota
	BadRequest               // 400 with a detail
	NoCredits                // 402
	TooMany                  // 429
	ServerError              // 500 in JSON
	GatewayHTML              // 502 in HTML
	ErrorIn200               // 200 with the status "error"
	HTMLIn200                // 200 in HTML
	CutOff                   // billed, and the body breaks off half way
	Stall                    // billed, and no answer until the request's context ends
	Reset                    // the connection drops with no answer
	EndlessBody              // 200 with a body that never ends
	RepeatPage               // the previous page again, with a fresh cursor
	SameCursor               // the previous page again, with the cursor that was sent
	CursorCycle              // the right page, with a cursor back to the previous one
	EmptyForever             // an empty page that claims a next one
	Stray                    // a post over a year older slipped into the page; none is lost
	NoTweetsKey              // the posts are under another key
	NoIDs                    // the posts have no ids
	EchoKey                  // a good page that also holds the API key
	EchoKeyInError           // 400 whose detail holds the API key
	Redirect                 // 302
	FalseLast                // a full page says that it is the last
	FalseEmpty               // an empty page that says it is the last
)
