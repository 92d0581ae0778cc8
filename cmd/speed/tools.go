package main

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/collect/store"
)

type arguments struct {
	Study string   `json:"study,omitempty"`
	Run   string   `json:"run,omitempty"`
	AsOf  string   `json:"as_of,omitempty"`
	Paths []string `json:"paths,omitempty"`
}

// tool is the work of one call to a new MCP server. The time is the call's; CPU and memory are the whole server's.
func (b *bench) tool(name string, args arguments) work {
	return func(w workspace) (cost, error) {
		server := b.command(w, "mcp", "--dir", w.Dir, "--max-usd", "1000", "--rate", fmt.Sprint(unlimited))
		client := mcp.NewClient(&mcp.Implementation{Name: "speed", Version: store.Version}, nil)
		settle()
		session, err := client.Connect(b.ctx, &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			return cost{}, err
		}
		start := time.Now()
		result, err := session.CallTool(b.ctx, &mcp.CallToolParams{Name: name, Arguments: args})
		wall := time.Since(start)
		if err := errors.Join(err, session.Close()); err != nil {
			return cost{}, err
		}
		if result.IsError {
			said, _ := json.Marshal(result.Content)
			return cost{}, fmt.Errorf("the %s tool refused: %s", name, said)
		}
		return costOf(server.ProcessState, wall), nil
	}
}

func (b *bench) toolRows() error {
	reported, err := b.runs(classifyLine, analyzeLine)
	if err != nil {
		return err
	}
	for _, name := range []string{"classify", "analyze", "verify"} {
		if err := b.pairRow("MCP `"+name+"`", reported, "data", b.tool(name, arguments{Run: studyName})); err != nil {
			return err
		}
	}
	for _, name := range []string{"plan", "status", "trend"} {
		if err := b.pairRow("MCP `"+name+"`", reported, "data", b.tool(name, arguments{Study: studyName})); err != nil {
			return err
		}
	}
	if err := b.topicsRow("MCP `import` of a CSV", tenth, english, b.importTool); err != nil {
		return err
	}
	return b.topicsRow("MCP `collect`, with no limit on the rate", hundredth, tenth, b.collectTool)
}

// topicsRow is scaling for a job that is made from a topic.
func (b *bench) topicsRow(name, smallQuery, largeQuery string, jobOf func(string) (sized, error)) error {
	small, err := jobOf(smallQuery)
	if err != nil {
		return err
	}
	large, err := jobOf(largeQuery)
	if err != nil {
		return err
	}
	return b.scaling(name, small, large)
}

func (b *bench) importTool(query string) (sized, error) {
	files, err := b.savedEveryWay(query)
	if err != nil {
		return sized{}, err
	}
	w, err := b.empty(studyFile(windowDays, eightTags, query))
	if err != nil {
		return sized{}, err
	}
	// The server reads only within its workspace.
	path := filepath.Join(w.Dir, csvFile)
	call := b.tool("import", arguments{Study: studyName, Paths: []string{query + "=" + csvFile}})
	return sized{b.inCopy(w, call), path}, os.Link(filepath.Join(files, csvFile), path)
}

func (b *bench) collectTool(query string) (sized, error) {
	same, err := b.window(query)
	if err != nil {
		return sized{}, err
	}
	w, err := b.empty(studyFile(windowDays, eightTags, query))
	call := b.tool("collect", arguments{Study: studyName, AsOf: end.Format(time.DateOnly)})
	return sized{b.inCopy(w, call), same.Data(studyName)}, err
}
