package simulator

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

// RoundTrip answers a request in process, whatever its host. It opens no socket
// and starts no goroutine, so it works inside a synctest bubble.
func (s *Service) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body != nil {
		defer r.Body.Close()
	}
	ctx := r.Context()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	a := s.handle(r)
	if s.config.Latency > 0 {
		select {
		case <-time.After(s.config.Latency):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	content := &body{ctx: ctx, rest: a.body, end: io.EOF}
	length := int64(len(a.body))
	switch a.delivery {
	case Stall:
		<-ctx.Done()
		return nil, ctx.Err()
	case Reset:
		return nil, &net.OpError{Op: "read", Net: "tcp", Err: syscall.ECONNRESET}
	case CutOff:
		content.rest = a.body[:length/2]
		content.end = io.ErrUnexpectedEOF
	case EndlessBody:
		content.refill = bytes.Repeat([]byte("and on "), 4096)
		length = -1
	}
	if length >= 0 {
		a.header.Set("Content-Length", strconv.FormatInt(length, 10))
	}
	return &http.Response{
		Status:        fmt.Sprintf("%d %s", a.status, http.StatusText(a.status)),
		StatusCode:    a.status,
		Proto:         "HTTP/1.1",
		ProtoMajor:    1,
		ProtoMinor:    1,
		Header:        a.header,
		Body:          io.NopCloser(content),
		ContentLength: length,
		Request:       r,
	}, nil
}

// ServeHTTP relays what RoundTrip gives. To drop a connection it panics with
// [http.ErrAbortHandler], which an [http.Server] expects.
func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	response, err := s.RoundTrip(r)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer response.Body.Close()
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.StatusCode)
	// After a body shorter than its stated length, the server hangs up itself.
	_, _ = io.Copy(w, response.Body)
}

// body streams an answer while the request's context lasts.
type body struct {
	ctx  context.Context
	rest []byte
	// After rest comes refill, for ever, or else the error end.
	refill []byte
	end    error
}

func (b *body) Read(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	if len(b.rest) == 0 {
		b.rest = b.refill
		if b.rest == nil {
			return 0, b.end
		}
	}
	n := copy(p, b.rest)
	b.rest = b.rest[n:]
	return n, nil
}
