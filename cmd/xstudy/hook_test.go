package main

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"
)

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

func TestHookLetsThroughOnAPanicOrEndlessInput(t *testing.T) {
	defer debug.SetTraceback("all")
	for name, input := range map[string]readerFunc{
		"panic":   func([]byte) (int, error) { panic("boom") },
		"endless": func(p []byte) (int, error) { return copy(p, strings.Repeat(" ", len(p))), nil },
	} {
		var stderr strings.Builder
		if code := execute(t.Context(), []string{"hook"}, &app{stdin: input, stderr: &stderr, getenv: os.Getenv}); code != 0 || !strings.Contains(stderr.String(), "nothing was checked") {
			t.Errorf("%s: exit code %d, with %q", name, code, stderr.String())
		}
	}
}
