package mcpserver

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	progressEvery = 100 * time.Millisecond
	// A call that has no new page says this often that it is alive, since clients time out on silence.
	heartbeatEvery = 2 * time.Second
	// heartbeatStep is there because the protocol wants every report to be higher than the last.
	heartbeatStep = 1e-6
)

// progress is the pages that a call has in hand, out of those it expects.
type progress struct{ pages, expected atomic.Int64 }

func (p *progress) advance(pages, expected int) {
	p.expected.Store(int64(expected))
	p.pages.Store(int64(pages))
}

// report sends progress, if the caller asked for it, until stop is called. A slow client never holds up the work.
func (p *progress) report(ctx context.Context, request *mcp.CallToolRequest) (stop func()) {
	sent := mcp.ProgressNotificationParams{ProgressToken: request.Params.GetProgressToken()}
	if sent.ProgressToken == nil {
		return func() {}
	}
	done := make(chan struct{})
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for sentAt := time.Now(); ; {
			select {
			case <-done:
				return
			case <-time.After(progressEvery):
			}
			switch pages := float64(p.pages.Load()); {
			case pages > sent.Progress:
				sent.Progress, sent.Total, sent.Message = pages, max(pages, float64(p.expected.Load())), "pages"
			case time.Since(sentAt) >= heartbeatEvery:
				sent.Progress += heartbeatStep
			default:
				continue
			}
			sentAt = time.Now()
			_ = request.Session.NotifyProgress(ctx, new(sent))
		}
	})
	return func() {
		close(done)
		reporter.Wait()
	}
}
