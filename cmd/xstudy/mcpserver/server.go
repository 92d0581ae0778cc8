// Package mcpserver offers the pipeline's stages to agents, as MCP tools.
//
// The caller is a model, which pays for every byte that it is shown and may obey a stranger's words. So it is shown
// paths, counts and aggregates, and no text that came from a post, a saved file or the service. Nor is it trusted: it
// cannot leave the workspace, and whatever it writes in a study file, it cannot spend past the server's ceiling.
package mcpserver

import (
	"context"
	"errors"
	"io"
	"os"
	"reflect"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/service"
	"xstudy/collect/store"
)

const instructions = "Runs a study of posts on X: plan, collect (or import), classify, analyze, verify. " +
	"Posts stay on disk, so hand the path that one tool returns to the next. Paths must lie in the workspace."

// A call waits this long for a study's lock, since agents make calls side by side.
const (
	lockPatience = 5 * time.Second
	lockRetry    = 50 * time.Millisecond
)

// Options are what the user sets when the server starts. No tool argument changes them.
type Options struct {
	// Pipeline has the key and the service's address. Its Dir must be the current folder, against which it resolves
	// relative paths. Its Notify is the log, which agents do not see.
	Pipeline pipeline.Pipeline
	// MaxUSD is the most that all calls together may spend.
	MaxUSD float64
	// Rate is in requests a second. 0 finds it from the account.
	Rate float64
}

type server struct {
	Options
	workspace
	ceiling *ceiling
	// life ends when the process is told to stop.
	life context.Context
	mcp  *mcp.Server
}

// Serve answers one client until its input ends or ctx does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	root, err := os.OpenRoot(opts.Pipeline.Workspace().Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	s := &server{
		Options: opts, workspace: workspace{&opts.Pipeline, root}, ceiling: newCeiling(opts.MaxUSD), life: ctx,
		mcp: mcp.NewServer(&mcp.Implementation{Name: "xstudy", Version: store.Version}, &mcp.ServerOptions{Instructions: instructions}),
	}
	s.mcp.AddReceivingMiddleware(s.wordFailures)

	reads := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	writes := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	buys := &mcp.ToolAnnotations{DestructiveHint: new(false)}
	offer(s, "plan", "Check a study, and give the most that a new run can cost and how long it takes. Buys nothing.", reads, small, s.plan)
	offer(s, "collect", "Buy a study's posts, within its budget and the server's ceiling. Gives the run folder. If it is cut short, call it again without fresh: nothing is bought twice.", buys, small, s.collect)
	offer(s, "import", "Make a run from saved CSV, Excel, Parquet, JSON or zip files. Gives the run folder and the columns taken.", writes, small, s.importFiles)
	offer(s, "classify", "Deduplicate and tag a run's posts. Gives the run folder.", writes, small, s.classify)
	offer(s, "analyze", "Write a classified run's report. Gives the path of memo.md, the findings and the headline figures; summary.json lies beside it.", writes, large, s.analyze)
	offer(s, "trend", "Follow a study over time. Gives the trend page's path, the findings and each search's verdict.", writes, large, s.trend)
	offer(s, "status", "List a study's latest runs and the gaps in its series. path is the newest run's folder.", reads, small, s.status)
	offer(s, "verify", "Check a run's pages and report, and that a memo of your own has no leak and no figure that the report lacks.", reads, small, s.verify)
	return s.mcp.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// offer adds a tool whose results are cut to limit bytes. do gets a pipeline that reports progress to its caller.
func offer[In, Out any](s *server, name, description string, kind *mcp.ToolAnnotations, limit int, do func(context.Context, *pipeline.Pipeline, In) (view[Out], error)) {
	// A slice would otherwise be "null or array", a union that not every client understands.
	array := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[[]string](): array}})
	if err != nil {
		panic(err) // As AddTool does: the type is at fault, not any input.
	}
	tool := &mcp.Tool{Name: name, Description: description, Annotations: kind, InputSchema: schema}
	mcp.AddTool(s.mcp, tool, func(ctx context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		var pages progress
		defer pages.report(ctx, request)()
		p := s.Pipeline
		p.Progress = pages.advance

		answer, err := do(ctx, &p, in)
		for deadline := time.Now().Add(lockPatience); errors.Is(err, store.ErrLocked) && time.Now().Before(deadline); {
			if err = service.Sleep(ctx, lockRetry); err == nil {
				answer, err = do(ctx, &p, in)
			}
		}
		if err != nil {
			return nil, nil, err
		}
		result, err := answer.result(limit)
		return result, nil, err
	})
}

func (s *server) log(line string) {
	if s.Pipeline.Notify != nil {
		s.Pipeline.Notify(line)
	}
}
