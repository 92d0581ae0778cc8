package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

type arguments struct {
	Study string   `json:"study,omitempty"`
	Run   string   `json:"run,omitempty"`
	Paths []string `json:"paths,omitempty"`
}

// tool is the job of one call to a new MCP server. The time is the call's; CPU and memory are the whole server's.
func (b *bench) tool(name string, args arguments) job {
	return func() cost {
		server := b.command("mcp", "--dir", b.ws.Dir)
		settle()
		session, err := mcp.NewClient(&mcp.Implementation{Name: "speed", Version: store.Version}, nil).Connect(b.ctx, &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			return cost{err: err}
		}
		start := time.Now()
		result, err := session.CallTool(b.ctx, &mcp.CallToolParams{Name: name, Arguments: args})
		wall := time.Since(start)
		if err == nil && result.IsError {
			err = errors.New("the tool refused")
			for _, content := range result.Content {
				if text, ok := content.(*mcp.TextContent); ok {
					err = fmt.Errorf("%w: %s", err, text.Text)
				}
			}
		}
		err = errors.Join(err, session.Close())
		return costOf(server.ProcessState, wall, err)
	}
}

func (b *bench) toolRows() error {
	const few, many = "speed-few", "speed-many"
	_, fewErr := b.searchStudy(few, 4, eightTags)
	_, manyErr := b.searchStudy(many, 40, manyTags(manyKeywords))
	small, smallErr := b.savedPosts(1000, jsonLines)
	large, largeErr := b.savedPosts(b.scaled(200_000, 2000), jsonLines)
	short, long, err := b.histories()
	if err := errors.Join(fewErr, manyErr, smallErr, largeErr, err); err != nil {
		return err
	}

	plan := func(study string) sized { return reading(b.tool("plan", arguments{Study: study}), b.studyPath(study)) }
	b.scaling("MCP `plan`, by the bytes of the study file", plan(few), plan(many))

	collect := func(study string) job {
		return b.tool("collect", arguments{Study: study}).after(func() error { return b.forget(study) })
	}
	took := b.race(collect(few), collect(many))
	b.row("MCP `collect`, from the simulator", "none: it waits for the service's rate limit", took[0], took[1],
		fmt.Sprintf("4 pages in %s; 40 in %s", took[0], took[1]), "")

	importing := func(path string) sized {
		return reading(b.tool("import", arguments{Study: importedStudy, Paths: []string{path}}).after(b.clearImports), path)
	}
	b.scaling("MCP `import`, by the bytes of a JSON Lines file", importing(small), importing(large))

	for _, tool := range []struct{ name, reads string }{{"classify", store.RawDir}, {"analyze", store.TableFile}, {"verify", store.RawDir}} {
		b.scalingOnRuns(fmt.Sprintf("MCP `%s`, by the bytes of `%s`", tool.name, tool.reads), tool.reads,
			func(c corpus) job { return b.tool(tool.name, arguments{Run: c.Dir}) })
	}
	for _, name := range []string{"trend", "status"} {
		over := func(h history) sized {
			summaries, _ := filepath.Glob(filepath.Join(b.ws.Reports(h.study), "*", summary.File))
			return reading(b.tool(name, arguments{Study: h.study}), summaries...)
		}
		b.scaling(fmt.Sprintf("MCP `%s`, by the bytes of %d and %d summaries", name, short.runs, long.runs), over(short), over(long))
	}
	return nil
}
