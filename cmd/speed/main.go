// Speed times the xstudy binary against DuckDB on simulated posts, and prints a Markdown table.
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
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

// A bench is one run of the benchmark.
type bench struct {
	ctx   context.Context
	world simulator.World

	xstudy, duckdb string
	dir, address   string
	scale          float64
	repeat         int
}

// A group is the rows that -only picks by one name.
type group struct {
	name string
	run  func(*bench) error
}

var groups = []group{
	{"stages", (*bench).stageRows},
	{"first", (*bench).firstRunRow},
	{"history", (*bench).historyRows},
	{"daily", (*bench).dailyRows},
	{"wide", (*bench).wideRows},
	{"commands", (*bench).commandRows},
	{"import", (*bench).importRows},
	{"mcp", (*bench).toolRows},
	{"size", (*bench).sizeRow},
}

func main() {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	// Making pages leaves much garbage and little else.
	debug.SetGCPercent(400)
	var b bench
	only := flag.String("only", strings.Join(names, ","), "the `groups` of rows to measure")
	flag.StringVar(&b.xstudy, "xstudy", "", "the `path` of the binary to time (default: build it as for a release)")
	flag.StringVar(&b.duckdb, "duckdb", "duckdb", "the DuckDB command line's `path`")
	flag.StringVar(&b.dir, "dir", "", "a `folder` that keeps the workspaces for the next run (default: a temporary one)")
	flag.StringVar(&b.address, "listen", "127.0.0.1:18642", "the simulator's `address`, which kept workspaces remember")
	flag.Float64Var(&b.scale, "scale", 1, "shrink the posts a day to this `share`")
	flag.IntVar(&b.repeat, "repeat", 3, "how many `times` to run each command")
	flag.Parse()

	chosen := strings.Split(*only, ",")
	unknown := slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) })
	if flag.NArg() > 0 || unknown || b.scale < 0.01 || b.scale > 1 || b.repeat < 1 {
		fmt.Fprintln(os.Stderr, "speed: -scale is from 0.01 to 1, -repeat is at least 1, and -only picks from", names)
		os.Exit(2)
	}
	if err := b.run(chosen); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b.ctx = ctx
	b.world = newWorld(b.scale)

	version, err := exec.CommandContext(ctx, b.duckdb, "--version").Output()
	if err != nil {
		return fmt.Errorf("cannot run DuckDB; put its command line on the PATH or name it with -duckdb: %w", err)
	}
	if b.dir == "" {
		b.dir, err = os.MkdirTemp("", "xstudy-speed")
		if err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	b.dir, err = filepath.Abs(filepath.Join(b.dir, fmt.Sprint("scale-", b.scale)))
	if err != nil {
		return err
	}
	if err := b.build(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", b.address)
	if err != nil {
		return fmt.Errorf("cannot start the simulator; give it another address with -listen: %w", err)
	}
	server := &http.Server{Handler: b.service(time.Now), ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // If it fails, so do the commands that buy.
	defer server.Close()

	fmt.Printf("xstudy %s and DuckDB %s on %s/%s with %d cores. Scale %g, best of %d.\n\n", store.Version,
		strings.TrimSpace(string(version)), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.scale, b.repeat)
	fmt.Print(tableHead)
	var failures error
	for _, g := range groups {
		if ctx.Err() != nil || !slices.Contains(chosen, g.name) {
			continue
		}
		err := errors.Join(g.run(b), os.RemoveAll(b.scratch()))
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", g.name, err))
		}
	}
	return errors.Join(failures, ctx.Err())
}

// build makes the binary with the flags of cmd/release, unless one was named.
func (b *bench) build() (err error) {
	if b.xstudy != "" {
		b.xstudy, err = filepath.Abs(b.xstudy)
		return err
	}
	b.xstudy = filepath.Join(b.dir, "xstudy.exe")
	command := exec.CommandContext(b.ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.xstudy, "./cmd/xstudy")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err = output(command)
	return err
}

func (b *bench) sizeRow() error {
	const most = 42
	binary, err := measureFiles(b.xstudy)
	if err != nil {
		return err
	}
	size := binary.megabytes()
	printRow("The binary", fmt.Sprintf("**%.1f MB**", size), fmt.Sprintf("at most %d MB", most), size <= most)
	return nil
}
