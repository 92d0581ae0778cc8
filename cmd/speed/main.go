// Speed times the xstudy binary against DuckDB on made-up pages, and prints a Markdown table.
//
// Seconds belong to a machine, so every target is a ratio between commands that took turns in one run. A time counts
// only if both programs found the same figures. Run it from the repository, on a quiet machine:
//
//	go run ./cmd/speed -dir /tmp/speed
//
// It exits 1 if a command failed or the figures disagreed. A missed target is only reported.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

type options struct {
	duckdb, dir, only string
	scale             float64
	repeat            int
}

// A bench is one run of the benchmark. Its studies share a workspace, under names that start with "speed-".
type bench struct {
	options
	ctx    context.Context
	ws     store.Workspace
	xstudy string
	env    []string
	failed int
}

// A group is the rows that -only picks by one name.
type group struct {
	name string
	run  func(*bench) error
}

var groups = []group{
	{"en", func(b *bench) error { return b.languageRows(english) }},
	{"ja", func(b *bench) error { return b.languageRows(japanese) }},
	{"keywords", (*bench).keywordRows},
	{"import", (*bench).importRows},
	{"study", (*bench).studyRows},
	{"history", (*bench).historyRows},
	{"verbs", (*bench).verbRows},
	{"mcp", (*bench).toolRows},
	{"tenfold", (*bench).tenfoldRows},
}

func main() {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	var opts options
	flag.StringVar(&opts.duckdb, "duckdb", "duckdb", "the DuckDB command line's `path`")
	flag.StringVar(&opts.dir, "dir", "", "a scratch `folder` that keeps the corpora, 14 GB in all, for the next run (default: a temporary one)")
	flag.StringVar(&opts.only, "only", strings.Join(names, ","), "the groups of `rows` to time")
	flag.Float64Var(&opts.scale, "scale", 1, "shrink the corpora and histories to this `share` of their size")
	flag.IntVar(&opts.repeat, "repeat", 5, "how many `times` to run each command")
	flag.Parse()
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if flag.NArg() > 0 || !(opts.scale > 0 && opts.scale <= 1) || opts.repeat < 1 || slices.ContainsFunc(strings.Split(opts.only, ","), unknown) {
		fmt.Fprintln(os.Stderr, "speed: -scale is above 0 and at most 1, -repeat is at least 1, and -only picks from", strings.Join(names, ","))
		os.Exit(2)
	}
	if err := run(opts); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run(opts options) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	version, err := exec.CommandContext(ctx, opts.duckdb, "--version").Output()
	if err != nil {
		return fmt.Errorf("cannot run DuckDB; put its command line on the PATH or name it with -duckdb: %w", err)
	}
	if opts.dir == "" {
		if opts.dir, err = os.MkdirTemp("", "xstudy-speed"); err != nil {
			return err
		}
		defer os.RemoveAll(opts.dir)
	}
	dir, err := filepath.Abs(opts.dir)
	if err != nil {
		return err
	}
	// Every command is pointed at the simulator, so that none can spend a real key's credits.
	server := httptest.NewServer(simulator.New(simulator.AgentTeams(seed), simulator.Config{Rate: -1, Padding: true}))
	defer server.Close()
	b := &bench{
		options: opts, ctx: ctx, ws: store.Workspace{Dir: dir, Disk: store.Disk{Volatile: true}}, xstudy: filepath.Join(dir, "xstudy.exe"),
		env: append(os.Environ(), "XSTUDY_BASE_URL="+server.URL, service.KeyVariable+"=simulated-key"),
	}
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", b.xstudy, "xstudy/cmd/xstudy").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build xstudy: %w\n%s", err, out)
	}

	fmt.Printf("xstudy %s and DuckDB %s on %s/%s, %d cores. ", store.Version, strings.TrimSpace(string(version)), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Printf("Each time is the best of %d by the clock, taken in turns with what it is compared to; memory is the highest peak.\n", opts.repeat)
	if opts.scale < 1 {
		fmt.Printf("The targets are for full size, and this is %g of it.\n", opts.scale)
	}
	fmt.Print("\n| Work | Measured | Target | Met |\n| --- | --- | --- | --- |\n")
	for _, g := range groups {
		if ctx.Err() == nil && slices.Contains(strings.Split(opts.only, ","), g.name) {
			if err := g.run(b); err != nil {
				b.fail(g.name, "", err)
			}
		}
	}
	if b.failed > 0 {
		err = fmt.Errorf("%d row(s) failed", b.failed)
	}
	return errors.Join(ctx.Err(), err)
}

// scaled shrinks a size by -scale, but not below least.
func (b *bench) scaled(size, least int) int { return max(least, int(float64(size)*b.scale)) }

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "speed: "+format+"\n", args...) }
