package transcript

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"xstudy/queries/hint"
)

func usageLine(id, model string, sidechain bool, output int) string {
	return fmt.Sprintf(`{"requestId":"r%s","isSidechain":%t,"message":{"id":%q,"model":%q,"usage":{"input_tokens":1,`+
		`"output_tokens":%d,"cache_creation_input_tokens":10,"cache_read_input_tokens":100}}}`+"\n",
		id, sidechain, id, model, output)
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEachRequestCountsOnceForItsTeammateHoweverThePathsAreGiven(t *testing.T) {
	dir := folder(t, map[string]string{
		"s.jsonl": usageLine("a", "opus", false, 2) + usageLine("a", "opus", false, 50) + usageLine("a", "opus", false, 7) +
			usageLine("b", "opus", false, 5) + usageLine("c", "sonnet", true, 1) + usageLine("x", "<synthetic>", false, 9) +
			`{"message":{"role":"user","content":"hello"}}` + "\n\n" + usageLine("y", "opus", false, -1) + `{"message":{"us`,
		"s/subagents/agent-1.jsonl":      usageLine("a", "opus", true, 50) + usageLine("c", "sonnet", true, 30),
		"s/subagents/agent-1.meta.json":  `{"agentType":"x-writer"}`,
		"s/subagents/deep/agent-2.jsonl": usageLine("d", "haiku", true, 4),
		"s/notes.txt":                    usageLine("z", "opus", false, 4),
	})
	want := Totals{Files: 3, SkippedLines: 2, Usage: []Usage{
		{"lead", "opus", 2, 2, 55, 20, 200},
		{"subagent", "haiku", 1, 1, 4, 10, 100},
		{"x-writer", "sonnet", 1, 1, 30, 10, 100},
	}}
	session := filepath.Join(dir, "s.jsonl")
	for _, paths := range [][]string{{dir}, {session}, {filepath.Join(dir, "s"), session, dir}} {
		got, err := Read(t.Context(), paths)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %+v, %v", paths, got, err)
		}
	}
}

func TestEncodingsAndLongLinesReadAlike(t *testing.T) {
	plain := usageLine("a", "opus", false, 3)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"BOM and CRLF":  "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":        wide,
		"half an emoji": `{"text":"cut \ud83d",` + plain[1:],
		"long":          `{"text":"` + strings.Repeat("x", 2<<20) + `",` + plain[1:],
	} {
		got, err := Read(t.Context(), []string{folder(t, map[string]string{"s.jsonl": content})})
		want := []Usage{{"lead", "opus", 1, 1, 3, 10, 100}}
		if err != nil || !reflect.DeepEqual(got.Usage, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestNamesAreFitToPublish(t *testing.T) {
	dir := folder(t, map[string]string{
		"agent-1.jsonl":     usageLine("a", "arn:aws:bedrock:us-east-1:000000000000:profile/claude-v1:0", true, 1),
		"agent-1.meta.json": `{"agentType":"=<b>|my\nwriter ` + strings.Repeat("x", 99) + `"}`,
	})
	got, err := Read(t.Context(), []string{dir})
	if err != nil {
		t.Fatal(err)
	}
	u := got.Usage[0]
	if u.Teammate != "b-my-writer-"+strings.Repeat("x", 36) || u.Model != "claude-v1-0" {
		t.Errorf("got %+v", u)
	}
}

func TestRefusalsNameTheCauseAndTheMend(t *testing.T) {
	dir := folder(t, map[string]string{"chat.jsonl": "{}\nnot JSON\n", "huge.jsonl": ""})
	if err := os.Truncate(filepath.Join(dir, "huge.jsonl"), 65<<20); err != nil {
		t.Fatal(err)
	}
	refusals := map[string]string{
		"chat.jsonl": "no token usage", "absent.jsonl": "absent.jsonl", "huge.jsonl": "over 64 MB",
	}
	for file, want := range refusals {
		_, err := Read(t.Context(), []string{filepath.Join(dir, file)})
		if err == nil || !strings.Contains(err.Error(), want) || hint.Of(err) == "" {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Read(ctx, []string{t.TempDir()})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
