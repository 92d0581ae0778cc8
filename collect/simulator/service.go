package simulator

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Service is the stand-in for TwitterAPI.io: an [http.Handler], and an
// [http.RoundTripper] that needs no socket. It is safe for concurrent use.
type Service struct {
	config     Config
	seed       seed
	ledger     *ledger
	falsePages *falsePages
	// searches is keyed by a query's terms; accounts by "@handle", in lower
	// case, and by id.
	searches map[string]view
	accounts map[string]*stream
}

// New starts a service over a world. Posts are made when first asked for.
func New(world World, config Config) *Service {
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Service{
		config:     config,
		seed:       seed(world.Seed).with(0),
		ledger:     newLedger(config),
		falsePages: newFalsePages(config),
		searches:   map[string]view{},
		accounts:   map[string]*stream{},
	}
	for i, account := range world.Accounts {
		handle := strings.ToLower(account.Handle)
		stream := newAccountStream(account, len(world.Topics)+i, s.seed.named("@"+handle))
		s.accounts["@"+handle] = stream
		s.accounts[strconv.FormatUint(stream.accountID(), 10)] = stream
		s.searches["from:"+handle] = view{stream: stream, noReposts: true}
	}
	for i, topic := range world.Topics {
		terms := parseSearch(topic.Query).terms
		s.searches[terms] = view{stream: newStream(topic, i, s.seed.named(terms))}
	}
	return s
}

// request is what an endpoint needs to know.
type request struct {
	parameters url.Values
	key        string
	fault      FaultKind
	now        time.Time
}

// handle decides, bills and logs the answer to a request.
func (s *Service) handle(r *http.Request) answer {
	parameters := r.URL.Query()
	key := r.Header.Get("X-API-Key")
	authorized := key != "" && (key == s.config.Key || s.config.Key == "")
	call, admitted := s.ledger.arrive(Call{
		Path:      r.URL.Path,
		Query:     parameters.Get("query"),
		QueryType: parameters.Get("queryType"),
		Handle:    parameters.Get("userName"),
		Cursor:    parameters.Get("cursor"),
	}, authorized)
	var fault Fault
	if s.config.Fault != nil {
		fault = s.config.Fault(call)
	}
	switch {
	case key == "":
		return s.ledger.settle(call.N, refusal(http.StatusForbidden, "An API key is required."), false)
	case !authorized:
		return s.ledger.settle(call.N, refusal(http.StatusUnauthorized, "The API key is not valid."), false)
	case !admitted:
		return s.ledger.settle(call.N, tooMany(), false)
	}

	if fault.Kind == None {
		fault.Kind = s.falsePages.draw(s.seed.with(forFalsePage).named(r.URL.RequestURI()))
	}
	a, replaced := fault.replacement(key)
	if !replaced {
		a = s.route(r, request{parameters, key, fault.Kind, s.config.Now()})
	}
	switch {
	case fault.Kind == Stall:
		a.status = 0
		a.delivery = Stall
	case fault.Kind == CutOff:
		a.delivery = CutOff
	case fault.RetryAfter != "" && a.header != nil:
		a.header.Set("Retry-After", fault.RetryAfter)
	}
	billed := call.Path != balancePath
	if a.failed && billed && s.config.BillErrors {
		a.credits = errorPrice
	}
	return s.ledger.settle(call.N, a, billed)
}
