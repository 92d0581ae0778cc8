package classify

import (
	"context"

	"xstudy/collect/post"
)

// A Watcher is shown each page that is scanned, on several goroutines at once. The body and the page are valid until
// it returns.
type Watcher func(path string, body []byte, page *post.Page)

type watcherKey struct{}

// WithWatcher returns a context under which every scan, of a run or of the history, shows its pages to a watcher.
// A caller that needs more of the pages than the table keeps can so avoid reading them again.
func WithWatcher(ctx context.Context, watcher Watcher) context.Context {
	return context.WithValue(ctx, watcherKey{}, watcher)
}

// showToWatcher passes a page to the context's watcher, if it has one.
func showToWatcher(ctx context.Context, path string, body []byte, page *post.Page) {
	watcher, watched := ctx.Value(watcherKey{}).(Watcher)
	if watched {
		watcher(path, body, page)
	}
}
