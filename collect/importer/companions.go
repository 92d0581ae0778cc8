package importer

import (
	"io"
	"path"
	"regexp"

	"github.com/tidwall/gjson"

	"xstudy/collect/importer/jsonfile"
	"xstudy/collect/importer/record"
)

// Two tools keep part of a post in a file beside the one that lists it.

// assignment matches the start of a file of X's own archive, which is JSON inside a script.
var assignment = regexp.MustCompile(`^(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)\w*)\s*=`)

// isArchivedPosts tells the owner's posts from the archive's other parts, such as direct messages and liked posts.
func isArchivedPosts(part string) bool { return part == "tweets" || part == "tweet" }

// archiveOwner returns the author of an archive's posts, which do not name one.
func archiveOwner(f file) []record.Cell {
	script := readBeside(f, "account.js")
	account := gjson.Get(assignment.ReplaceAllString(script, ""), "0.account")
	if !account.Exists() {
		return nil
	}
	return []record.Cell{
		{Name: "account_id", Value: account.Get("accountId").String()},
		{Name: "username", Value: account.Get("username").String()},
		{Name: "display_name", Value: account.Get("accountDisplayName").String()},
	}
}

// academictwitteR saves each response as two files: data_N.json with the posts, and users_N.json with its includes.
var (
	isDataFile     = regexp.MustCompile(`^data_(\d+\.json)$`)
	isIncludesFile = regexp.MustCompile(`^users_\d{15,}\.json$`)
)

func includesBeside(f file) *jsonfile.Includes {
	parts := isDataFile.FindStringSubmatch(path.Base(f.name))
	if parts == nil {
		return nil
	}
	return jsonfile.ParseIncludes(readBeside(f, "users_"+parts[1]))
}

// readBeside returns a file of the same folder, or "" if there is none.
func readBeside(f file, name string) string {
	opened, err := f.folder.Open(path.Join(path.Dir(f.name), name))
	if err != nil {
		return ""
	}
	defer opened.Close()
	text, _ := io.ReadAll(io.LimitReader(opened, jsonfile.MaxValueBytes)) // What was read still serves.
	return string(text)
}
