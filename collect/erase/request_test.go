package erase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/collect/store"
)

func TestParseRequest(t *testing.T) {
	for arg, want := range map[string]name{
		"@Ada_L":                               {askedKind, "ada_l"},
		"@123":                                 {askedKind, "123"},
		"0123":                                 {authorKind, "123"},
		"https://mobile.twitter.com/Ada_L?s=1": {askedKind, "ada_l"},
		"x.com/ada_l/status/5":                 {askedKind, "ada_l"},
		"https://x.com/i/user/44":              {authorKind, "44"},
		"https://x.com/intent/user?user_id=44": {authorKind, "44"},
	} {
		if got, err := ParseRequest([]string{arg}, nil); err != nil || got.targets[0].names[0] != want {
			t.Errorf("--author %q gave %v, %v", arg, got, err)
		}
	}
	for _, arg := range []string{"55", "p55", "https://x.com/ada_l/status/55/photo/1",
		"twitter.com/i/web/status/55?s=20"} {
		if got, err := ParseRequest(nil, []string{arg}); err != nil ||
			got.targets[0].names[0] != (name{postKind, "55"}) {
			t.Errorf("--post %q gave %v, %v", arg, got, err)
		}
	}
	for _, arg := range []string{"", "@", "Ada L", "ada,bo", "0", "1.9e18", "99999999999999999999",
		"https://example.com/ada", "https://x.com/i/lists/5", "https://x.com/search?q=ada", "https://x.com/intent/post"} {
		request, asAuthor := ParseRequest([]string{arg}, nil)
		_, asPost := ParseRequest(nil, []string{arg})
		if asAuthor == nil && !request.targets[0].freeText || asPost == nil {
			t.Errorf("%q gave %v and %v", arg, asAuthor, asPost)
		}
	}
}

// The hash was computed apart from this package. A list that stopped matching would let people back in silently.
func TestStoredList(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir()}
	load := func(content string) (*List, error) {
		if err := ws.WriteFile(filepath.Join(ws.Data("s"), File), []byte(content), store.PrivateFile); err != nil {
			t.Fatal(err)
		}
		return Load(ws, "s")
	}
	list, err := load(`{"format":1,"salt":"pepper","handles":["3538a9620f968a09fbae0ab80b31e448"]}`)
	if err != nil || !list.has(handleKind, "Ada_L") || list.has(postKind, "Ada_L") {
		t.Errorf("the stored handle does not match: %v", err)
	}
	for content, want := range map[string]string{`{"format":3}`: "format 3", `{"format":1}`: "damaged",
		`{"salt":"s","handles":["ab"]}`: "damaged", `{`: "damaged"} {
		if _, err := load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", content, err)
		}
	}
	if err := os.RemoveAll(ws.Data("s")); err != nil {
		t.Fatal(err)
	}
	if list, err := Load(ws, "s"); list != nil || err != nil {
		t.Errorf("no file gave %v, %v", list, err)
	}
}
