package mcpserver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

func TestPathsCannotLeaveTheWorkspace(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "work")
	for _, name := range []string{"secret.md", "work/reports/deep/brief.md", "work/data/post.md"} {
		if err := store.WriteFile(filepath.Join(outer, name), nil, store.PrivateFile); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"work/out": "..", "work/deep": "reports/deep", "work/post.md": "data/post.md", "alias": "work",
		"work/reports/deep/out.md": "../../../secret.md",
	} {
		if err := os.Symlink(target, filepath.Join(outer, link)); err != nil {
			t.Skip("this system makes no links:", err)
		}
	}
	t.Chdir(dir)
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	w := workspace{&pipeline.Pipeline{Dir: dir}, root}

	for path, allowed := range map[string]bool{
		"reports/deep/brief.md":                   true,
		"deep/brief.md":                           true,
		dir + "/reports/deep/brief.md":            true,
		outer + "/alias/reports/deep/brief.md":    true,
		"../secret.md":                            false,
		outer + "/secret.md":                      false,
		dir + "/../secret.md":                     false,
		"out/secret.md":                           false,
		"deep/out.md":                             false,
		"deep/../../secret.md":                    false,
		"data/post.md":                            false,
		"post.md":                                 false,
		"reports/deep/../../data/../../secret.md": false,
	} {
		if err := w.public(path, memoExtension); (err == nil) != allowed {
			t.Errorf("%s: %v, want allowed = %v", path, err, allowed)
		}
	}
	if w.contain("data", "not-there-yet") != nil || w.contain("deep") == nil {
		t.Error("a folder must be refused exactly where a link under it leads out")
	}
}

func TestAResultIsCutToItsLimitAndSaysSo(t *testing.T) {
	type answer struct {
		Lines   []string `json:"lines"`
		LeftOut int      `json:"left_out,omitzero"`
	}
	lines := slices.Repeat([]string{strings.Repeat("x", 100)}, 50)
	result, err := view[answer](func(keep int) (a answer) {
		a.Lines, a.LeftOut = first(lines, keep)
		return a
	}).result(small)
	if err != nil {
		t.Fatal(err)
	}
	// Each line is sent twice, so 1,750 bytes have room for seven.
	if text := result.Content[0].(*mcp.TextContent).Text; !strings.HasSuffix(text, `"left_out":43}`) {
		t.Errorf("the result is %s", text)
	}
}
