package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// firstReport is how long a collection runs, where there is no terminal, before it says how far it is.
// Each later line waits twice as long, so that a log stays short.
const firstReport = 15 * time.Second

// progress is a bar on a terminal, and a few lines otherwise.
type progress struct {
	bar      *progressbar.ProgressBar
	started  time.Time
	reportAt time.Duration
}

func (a *app) advance(pages, expected int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := &a.progress
	if p.started.IsZero() {
		p.started = time.Now()
		p.reportAt = firstReport
		file, ok := a.stderr.(*os.File)
		if ok && term.IsTerminal(int(file.Fd())) {
			p.bar = progressbar.NewOptions(expected+1,
				progressbar.OptionSetWriter(file), progressbar.OptionSetDescription("pages"), progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(30))
		}
	}
	if p.bar != nil {
		// A full bar would stop drawing, and more pages may come.
		p.bar.ChangeMax(max(expected, pages+1))
		_ = p.bar.Set(pages)
	} else if time.Since(p.started) >= p.reportAt {
		p.reportAt *= 2
		fmt.Fprintf(a.stderr, "xstudy: %d of about %d pages\n", pages, expected)
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (a *app) endProgress() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.progress.clear()
	a.progress = progress{}
}
