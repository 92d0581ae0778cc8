package demo_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

const phoneWidth = 375

// startBrowser skips the test where there is no browser, unless XSTUDY_REQUIRE_BROWSER is set.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-background-networking", true),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
		ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
		t.Cleanup(stop)
		ctx, stop = chromedp.NewExecAllocator(ctx, options...)
		t.Cleanup(stop)
		ctx, stop = chromedp.NewContext(ctx)
		t.Cleanup(stop)
		// Not as a mobile device, whose browser widens the view to fit a page that is too wide.
		if err := chromedp.Do(ctx, chromedp.EmulateViewport(phoneWidth, 800)); err != nil {
			t.Fatalf("cannot start %s: %v", path, err)
		}
		return ctx
	}
	const missing = "there is no chromium, chromium-browser or google-chrome on the PATH"
	if os.Getenv("XSTUDY_REQUIRE_BROWSER") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return nil
}

// A view is a page as the browser laid it out.
type view struct {
	// Charts counts the drawings, and Flat those that have no room or nothing in it.
	Charts int `json:"charts"`
	Flat   int `json:"flat"`
	// Clipped is the text that runs off the edge of its chart.
	Clipped []string `json:"clipped"`
	// Sideways has the first words of the page, or of each box in it, that is wider than its room.
	Sideways []string `json:"sideways"`
	// Active are the elements that run or embed something, and the links that lead to no report.
	Active []string `json:"active"`
	Text   string   `json:"text"`
	// Cells is the text of each table cell.
	Cells []string `json:"cells"`
	// fetches are the requests beyond the page itself, and the browser's complaints, as of one that it blocked.
	fetches []string
}

const inspect = `(() => {
	const all = selector => [...document.querySelectorAll(selector)];
	const small = box => box.width < 200 || box.height < 40;
	const charts = all("p > svg");
	const outside = (text, svg) => {
		const inner = text.getBoundingClientRect(), outer = svg.getBoundingClientRect();
		return inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
	};
	const scrolls = e => e === document.documentElement || getComputedStyle(e).overflowX !== "visible";
	return {
		charts: charts.length,
		flat: charts.filter(svg => small(svg.getBoundingClientRect()) || small(svg.getBBox())).length,
		clipped: charts.flatMap(svg => [...svg.querySelectorAll("text")].filter(text => outside(text, svg)))
			.map(text => text.textContent),
		sideways: all("html, body *:not(svg, svg *)").filter(e => scrolls(e) && e.scrollWidth > e.clientWidth)
			.map(e => e.localName + " " + e.scrollWidth + " px: " + e.innerText.slice(0, 60)),
		active: all("script, iframe, img, object, embed, a:not([href$='.html'], [href$='.csv'], [href$='.json'])")
			.map(e => e.outerHTML),
		text: document.body.innerText,
		cells: all("td, th").map(cell => cell.innerText),
	};
})()`

// look opens the HTML page beside a Markdown file. It is served, since a browser reports less of a file's requests.
func look(browser context.Context, t *testing.T, markdown string) view {
	t.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(markdown))))
	defer server.Close()
	address := server.URL + "/" + strings.TrimSuffix(filepath.Base(markdown), ".md") + ".html"

	var mu sync.Mutex
	var fetches []string
	listening, stop := context.WithCancel(browser)
	defer stop()
	err := chromedp.Listen(listening, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Request.URL != address && !strings.HasPrefix(e.Request.URL, "data:") {
				fetches = append(fetches, e.Request.URL)
			}
		case *log.EventEntryAdded:
			fetches = append(fetches, e.Entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := chromedp.Do(browser, chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	seen, err := chromedp.Run(browser, chromedp.Evaluate[view](inspect))
	if err != nil {
		t.Fatal(err)
	}
	mu.Lock()
	defer mu.Unlock()
	seen.fetches = fetches
	return seen
}
