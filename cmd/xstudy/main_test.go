package main

import (
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
)

const testKey = "test-key-7c1d09"

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"xstudy": main}) }

// TestScripts runs each scenario against a simulator of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(simulator.New(simulator.AgentTeams(1), simulator.Config{Key: testKey, Rate: -1}))
			env.Defer(server.Close)
			env.Setenv("XSTUDY_BASE_URL", server.URL)
			env.Setenv(service.KeyVariable, testKey)
			// A binary built with the race detector otherwise sleeps for a second as it exits.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "keep": keep, "edit": edit},
	})
}

// exits runs a program and asserts its exit code: exits CODE PROGRAM ARGS...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// keep stores the path that was just printed in $NAME, and its folder in $NAME_DIR: keep NAME
func keep(ts *testscript.TestScript, _ bool, args []string) {
	path := strings.TrimSpace(ts.ReadFile("stdout"))
	ts.Setenv(args[0], path)
	ts.Setenv(args[0]+"_DIR", filepath.Dir(path))
}

// edit replaces what a pattern matches in a file, in place or into another: edit FILE PATTERN NEW [INTO]
func edit(ts *testscript.TestScript, _ bool, args []string) {
	before := ts.ReadFile(args[0])
	after, into := regexp.MustCompile(args[1]).ReplaceAllString(before, args[2]), args[0]
	if after == before {
		ts.Fatalf("%s has no match for %s", args[0], args[1])
	}
	if len(args) > 3 {
		into = args[3]
	}
	ts.Check(os.WriteFile(ts.MkAbs(into), []byte(after), 0o600))
}
