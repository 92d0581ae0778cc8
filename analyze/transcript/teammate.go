package transcript

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A claim is how strongly a line ties a request to a teammate. A request can be in two transcripts: a subagent's
// may repeat the lead's history, and the lead's may hold a subagent's work, marked as a side chain.
type claim int

const (
	unnamedAgent claim = iota
	namedAgent
	mainChain
)

type teammate struct {
	name  string
	claim claim
}

// outranks is a total order, so that the order of files does not matter.
func (t teammate) outranks(other teammate) bool {
	return t.claim > other.claim || t.claim == other.claim && t.name > other.name
}

func someSubagent() teammate { return teammate{"subagent", unnamedAgent} }

// owner returns whose transcript a file is.
func owner(path string) teammate {
	name := identifier(agentType(strings.TrimSuffix(path, extension) + ".meta.json"))
	if name != "" {
		return teammate{name, namedAgent}
	}
	if strings.HasPrefix(filepath.Base(path), "agent-") {
		return someSubagent()
	}
	return teammate{"lead", mainChain}
}

// agentType returns "" for a file that is missing or makes no sense: the tokens count all the same.
func agentType(metaPath string) string {
	const maxMeta = 1 << 20
	file, err := os.Open(metaPath)
	if err != nil {
		return ""
	}
	defer file.Close()
	var meta struct {
		AgentType string `json:"agentType"`
	}
	if json.UnmarshalRead(asUTF8(io.LimitReader(file, maxMeta)), &meta, jsontext.AllowInvalidUTF8(true)) != nil {
		return ""
	}
	return meta.AgentType
}

var unsafeRun = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// identifier makes a name fit to publish. Only the last part of a path stays, since a cloud provider's name for
// a model has the account number before it.
func identifier(name string) string {
	const maxLength = 48
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.TrimLeft(unsafeRun.ReplaceAllString(name, "-"), "._-")
	return strings.TrimRight(name[:min(len(name), maxLength)], "._-")
}
