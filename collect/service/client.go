// Package service speaks to TwitterAPI.io: each request once, at a pace that the account allows.
//
// It never retries or follows a redirect by itself, since every request on the wire may be billed and carries the key.
package service

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-resty/resty/v2"

	"xstudy/collect/store"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// DefaultURL is the real service.
const DefaultURL = "https://api.twitterapi.io"

// KeyVariable is the environment variable that holds the API key.
const KeyVariable = "TWITTERAPI_IO_API_KEY"

// The endpoints.
const (
	SearchPath   = "/twitter/tweet/advanced_search"
	TimelinePath = "/twitter/user/last_tweets"
	ProfilePath  = "/twitter/user/info"
	AccountPath  = "/oapi/my/info"
)

const (
	timeout = 60 * time.Second
	maxBody = 16 << 20
	// maxRetryAfter is the longest wait that is taken at its word. A longer one is treated as if it were absent.
	maxRetryAfter = 15 * time.Minute
	// shortestKey keeps a placeholder such as "x" from being cut out of every body.
	shortestKey = 6
)

// Failures that bring no answer.
var (
	ErrUnreachable = errors.New("cannot reach the server")
	ErrTooLarge    = errors.New("the body ran past 16 MiB")
)

// A Client sends requests with an API key.
type Client struct {
	http *resty.Client
	key  string
}

// A Response is an answer of any status. The key is cut out of its body.
type Response struct {
	Status     int
	Body       []byte
	RetryAfter time.Duration
}

// Server checks a base URL and returns its canonical form. The key may travel only by https, or on loopback.
func Server(baseURL string) (string, error) {
	if baseURL == "" {
		return DefaultURL, nil
	}
	parsed, err := url.Parse(baseURL)
	if err == nil && parsed.Host != "" && parsed.User == nil && parsed.RawQuery == "" && parsed.Fragment == "" {
		loopback := parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback()
		if parsed.Scheme == "https" || parsed.Scheme == "http" && loopback {
			return strings.TrimRight(parsed.String(), "/"), nil
		}
	}
	return "", &usage.Error{
		Problem: "the base URL must be https, or http on loopback, with no password or query",
		Mend:    "set --base-url or XSTUDY_BASE_URL to something like " + DefaultURL,
	}
}

// NewClient prepares requests to a server. A nil transport means the network.
func NewClient(server, key string, transport http.RoundTripper) (*Client, error) {
	key = strings.Trim(key, " \t\r\n\"'")
	// MCP hosts pass an unset ${VARIABLE} on literally.
	if key == "" || strings.HasPrefix(key, "${") {
		return nil, hint.With(errors.New(KeyVariable+" is not set"),
			"export it with the key from your twitterapi.io dashboard, or try `xstudy demo`, which needs none")
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, hint.With(errors.New(KeyVariable+" holds a space or another character that no key has"),
			"copy the key again from your twitterapi.io dashboard")
	}
	if transport == nil {
		// net/http silently sends a GET again when a reused connection drops, which would be billed but not logged.
		transport = &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	}
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := resty.New().SetTransport(transport).SetBaseURL(server).
		SetTimeout(timeout).SetResponseBodyLimit(maxBody).
		SetHeader("X-API-Key", key).SetHeader("User-Agent", "xstudy/"+store.Version).
		SetRedirectPolicy(resty.RedirectPolicyFunc(noRedirect))
	return &Client{http: client, key: key}, nil
}

// Get sends one request. An error means that no whole answer came.
func (c *Client) Get(ctx context.Context, path string, params store.Params) (Response, error) {
	request := c.http.R().SetContext(ctx)
	values := map[string]string{
		"query": params.Query, "queryType": params.QueryType, "userName": params.Handle, "cursor": params.Cursor,
	}
	for name, value := range values {
		if value != "" {
			request.SetQueryParam(name, value)
		}
	}
	response, err := request.Get(path)
	if err != nil {
		return Response{}, c.explain(err)
	}
	body := c.redact(response.Body())
	return Response{Status: response.StatusCode(), Body: body, RetryAfter: retryAfter(response.Header())}, nil
}

// explain keeps the cause of a failure and drops the URL, which holds the query and the cursor.
func (c *Client) explain(err error) error {
	if errors.Is(err, resty.ErrResponseBodyTooLarge) {
		return ErrTooLarge
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	cause := string(c.redact([]byte(err.Error())))
	if neverSent(err) {
		return fmt.Errorf("%w: %s", ErrUnreachable, cause)
	}
	return errors.New(cause)
}

// neverSent reports whether a failure came before there was a connection to send on, so that nothing was billed.
func neverSent(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	failure, ok := errors.AsType[*net.OpError](err)
	return untrusted || ok && (failure.Op == "dial" || failure.Op == "proxyconnect")
}

func (c *Client) redact(text []byte) []byte {
	if len(c.key) < shortestKey {
		return text
	}
	for _, spelling := range []string{c.key, url.QueryEscape(c.key), strings.ReplaceAll(c.key, "/", `\/`)} {
		text = bytes.ReplaceAll(text, []byte(spelling), []byte("[redacted]"))
	}
	return text
}

// retryAfter reads seconds or a date. It is 0 where the header is absent, past or absurd.
func retryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil {
		date, err := http.ParseTime(value)
		if err != nil {
			return 0
		}
		seconds = time.Until(date).Seconds()
	}
	if seconds > 0 && seconds <= maxRetryAfter.Seconds() {
		return time.Duration(seconds * float64(time.Second))
	}
	return 0
}
