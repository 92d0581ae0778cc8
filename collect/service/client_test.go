package service_test

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"xstudy/collect/service"
	"xstudy/collect/store"
)

func TestKeyTravelsOnlyByHTTPSOrOnLoopback(t *testing.T) {
	const refused = ""
	for given, want := range map[string]string{
		"":                              service.DefaultURL,
		"https://relay.example/v1/":     "https://relay.example/v1",
		"http://localhost:8080":         "http://localhost:8080",
		"http://127.0.0.1/":             "http://127.0.0.1",
		"http://[::1]:8080":             "http://[::1]:8080",
		"http://relay.example":          refused,
		"http://localhost.example":      refused,
		"relay.example":                 refused,
		"ftp://localhost":               refused,
		"https://me:word@relay.example": refused,
		"https://relay.example?key=1":   refused,
		"https://relay.example#part":    refused,
	} {
		if got, err := service.Server(given); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q gave %q and %v, want %q", given, got, err, want)
		}
	}
}

// A request that was never sent cannot have been billed, and only ErrUnreachable keeps it off the budget.
func TestRequestThatNeverLeftIsUnreachable(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request arrived") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	refuse := func(context.Context, string, string) (net.Conn, error) {
		return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
	}
	for name, transport := range map[string]*http.Transport{
		"no server":                {DialContext: refuse},
		"no proxy":                 {DialContext: refuse, Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: server.Listener.Addr().String()})},
		"an untrusted certificate": {},
	} {
		client, err := service.NewClient(server.URL, "sk-test-41c09be7", transport)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := client.Get(t.Context(), service.SearchPath, store.Params{}); !errors.Is(err, service.ErrUnreachable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
