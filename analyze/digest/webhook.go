package digest

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-resty/resty/v2"

	"xstudy/analyze/page"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// WebhookVariable is the environment variable that holds the webhook's address.
const WebhookVariable = "XSTUDY_WEBHOOK_URL"

const sendTimeout = 30 * time.Second

// A Webhook takes notes in the form of Slack's incoming webhooks. Whoever knows its address can post to it, so no
// error quotes any part of the address, or of the answer, which may repeat it.
type Webhook struct{ address *url.URL }

// NewWebhook accepts an https address, or an http one on this machine. For an empty address it returns nil.
func NewWebhook(address string) (*Webhook, error) {
	if address == "" {
		return nil, nil
	}
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || !private(parsed) {
		return nil, &usage.Error{
			Problem: WebhookVariable + " is not an https address",
			Mend:    "set it to the whole address of the webhook, or unset it; http is allowed only on loopback",
		}
	}
	return &Webhook{parsed}, nil
}

// private reports whether a request to an address is hidden from the network.
func private(address *url.URL) bool {
	host := address.Hostname()
	loopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	return host != "" && (address.Scheme == "https" || address.Scheme == "http" && loopback)
}

// Send posts a note. It tries once, since an answer that was lost may have been a success.
func (w *Webhook) Send(ctx context.Context, note Note) error {
	client := resty.NewWithClient(&http.Client{
		Timeout:       sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	message := struct {
		Text string `json:"text"`
	}{strings.TrimSpace(note.write(page.Slack))}
	answer, err := client.R().SetContext(ctx).SetBody(message).SetDoNotParseResponse(true).Post(w.address.String())
	if err != nil {
		return undelivered(whyUnreached(err))
	}
	_ = answer.RawBody().Close() // only the status matters
	if !answer.IsSuccess() {
		return undelivered(fmt.Sprintf("it answered %d %s", answer.StatusCode(), http.StatusText(answer.StatusCode())))
	}
	return nil
}

func whyUnreached(err error) string {
	_, unknownHost := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unknownHost:
		return "its host was not found"
	case untrusted:
		return "its certificate is not trusted"
	case os.IsTimeout(err):
		return fmt.Sprintf("it gave no answer in %v", sendTimeout)
	}
	return "the connection failed"
}

func undelivered(reason string) error {
	return hint.With(fmt.Errorf("the webhook did not take the digest: %s", reason),
		"check "+WebhookVariable+"; the next `xstudy digest` sends these findings again")
}
