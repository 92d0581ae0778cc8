package team

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"xstudy/queries/hint"
)

const (
	settings = ".claude/settings.json"
	servers  = ".mcp.json"
)

// files holds the contents of a project's files by their paths.
type files map[string]string

func project(t *testing.T, contents files) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, dir string) files {
	t.Helper()
	contents := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		contents[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// install installs twice, and checks that the second time changes nothing.
func install(t *testing.T, dir string) files {
	t.Helper()
	var after [2]files
	for i := range after {
		if paths, err := Install(dir); err != nil || len(paths) != 6 {
			t.Fatalf("got %v, %v", paths, err)
		}
		after[i] = read(t, dir)
	}
	if !maps.Equal(after[0], after[1]) {
		t.Error("the second install changed a file")
	}
	return after[0]
}

func expect(t *testing.T, document, path, want string) {
	t.Helper()
	if got := gjson.Get(document, path+"|@ugly").Raw; got != want {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func TestFreshKit(t *testing.T) {
	t.Setenv("TWITTERAPI_IO_API_KEY", "made-up-secret")
	got := install(t, t.TempDir())
	expect(t, got[settings], "env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS", `"1"`)
	expect(t, got[servers], "mcpServers.xstudy", `{"command":"xstudy","args":["mcp"],"env":{"TWITTERAPI_IO_API_KEY":"${TWITTERAPI_IO_API_KEY}"}}`)
	for _, name := range []string{"collector", "classifier", "writer"} {
		lines := strings.Split(got[".claude/agents/x-"+name+".md"], "\n")
		// A second ": " in a YAML value would make Claude Code skip the file in silence.
		if lines[0] != "---" || lines[1] != "name: x-"+name || strings.Count(lines[2], ": ") != 1 || lines[5] != "---" {
			t.Errorf("%s has bad front matter: %q", name, lines[:6])
		}
		for tool := range strings.SplitSeq(strings.TrimPrefix(lines[3], "tools: "), ", ") {
			approved := strings.Contains(gjson.Get(got[settings], "permissions.allow").Raw, `"`+tool+`"`)
			forTeamwork := tool == "SendMessage" || strings.HasPrefix(tool, "Task")
			forWriting := name == "writer" && (tool == "Read" || tool == "Write" || tool == "Edit")
			if !approved && !forTeamwork && !forWriting {
				t.Errorf("%s has the tool %s", name, tool)
			}
		}
		if !strings.Contains(got[".claude/xstudy-team.md"], "`"+name+": ") {
			t.Errorf("the prompt has no task for the %s", name)
		}
	}
}

func TestMergeKeepsWhatTheUserHad(t *testing.T) {
	const agent = ".claude/agents/x-writer.md"
	dir := project(t, files{
		agent:   "mine",
		servers: `{"mcpServers":{"other":{"type":"http","url":"https://example.com/?a=1&b=<2>"}}}`,
		settings: "\ufeff{\r\n\t" + `"z": [1.50, 1e3, 12345678901234567890, "\u00e9"],
			"hooks": {
				"TaskCompleted": [{"hooks": [{"type": "command", "command": "make test && echo ok"}]}],
				"TeammateIdle": [{"hooks": [{"type": "command", "command": "/opt/bin/xstudy hook"}]}]
			},
			"permissions": {"deny": ["Read(.env)"], "allow": ["Bash(ls)", "mcp__xstudy__status"]},
			"env": {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "0"}}`,
	})
	got := install(t, dir)
	expect(t, got[settings], "@keys", `["z","hooks","permissions","env"]`)
	expect(t, got[settings], "z", `[1.50,1e3,12345678901234567890,"\u00e9"]`)
	expect(t, got[settings], "hooks.TaskCompleted.#.hooks.0.command", `["make test && echo ok","xstudy hook"]`)
	expect(t, got[settings], "hooks.TeammateIdle.#.hooks.0.command", `["/opt/bin/xstudy hook"]`)
	expect(t, got[settings], "permissions.deny", `["Read(.env)","Read(/data/**)","Read(/.xstudy/**)"]`)
	expect(t, got[settings], "permissions.allow.[0,#]", `["Bash(ls)",10]`)
	expect(t, got[settings], "env", `{"CLAUDE_CODE_ENABLE_TODO_TOOLS":"0","CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS":"1"}`)
	expect(t, got[servers], "mcpServers.@keys", `["other","xstudy"]`)
	expect(t, got[servers], "mcpServers.other.url", `"https://example.com/?a=1&b=<2>"`)
	if found := Obstacles(dir); len(found) != 1 || !strings.Contains(found[0], "TODO_TOOLS") {
		t.Errorf("the obstacles are %q", found)
	}
	if got[agent] != "mine" || !strings.HasPrefix(got[settings], "{\r\n\t\"z\"") {
		t.Errorf("lost the user's agent or layout: %q, %q", got[agent], got[settings])
	}
	if info, err := os.Stat(filepath.Join(dir, settings)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("private settings did not stay private: %v, %v", info, err)
	}
}

func TestTheUsersOwnServerEntryIsKept(t *testing.T) {
	const own = `{"mcpServers":{"xstudy":{"command":"go","args":["run","./cmd/xstudy","mcp"]}}}`
	if got := install(t, project(t, files{servers: own}))[servers]; got != own {
		t.Errorf("got %s", got)
	}
}

func TestLinkedSettingsStayLinked(t *testing.T) {
	dir := project(t, files{"dotfiles/mcp.json": "{}"})
	if err := os.Symlink(filepath.Join("dotfiles", "mcp.json"), filepath.Join(dir, servers)); err != nil {
		t.Skip("cannot make links here:", err)
	}
	expect(t, install(t, dir)["dotfiles/mcp.json"], "mcpServers.@keys", `["xstudy"]`)
}

func TestAFileThatMakesNoSenseStopsEverything(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{settings, "{\n\"env\": {},\n// note\n}", "line 3 is not valid JSON"},
		{settings, `{"env": {}, "env": {}}`, "duplicate"},
		{settings, `{} {}`, "not valid JSON"},
		{settings, strings.Repeat("[", 100_000), "not valid JSON"},
		{settings, `[]`, "must hold a JSON object"},
		{settings, `{"permissions": {"allow": "Bash"}}`, `"permissions.allow" must be a list`},
		{servers, `{"mcpServers": null}`, `"mcpServers" must be an object`},
	} {
		before := files{c.name: c.content}
		dir := project(t, before)
		_, err := Install(dir)
		if err == nil || !strings.Contains(err.Error(), c.want) || hint.Of(err) == "" {
			t.Errorf("got %v, want %q with a hint", err, c.want)
		}
		if !maps.Equal(read(t, dir), before) {
			t.Errorf("wrote files in spite of %v", err)
		}
	}
}

func TestTheHomeFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	if _, err := Install(dir); hint.Of(err) == "" || len(read(t, dir)) > 0 {
		t.Errorf("got %v", err)
	}
}
