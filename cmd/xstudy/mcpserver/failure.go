package mcpserver

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// quoted finds where a message repeats a piece of a file, such as the title of a label sheet's column.
var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// A halt is an error whose message ends in the service's own wording.
type halt interface {
	error
	Reason() string
}

// refuse makes an error that an agent is shown as it stands.
func refuse(problem, mend string) error { return &usage.Error{Problem: problem, Mend: mend} }

// wordFailures is the one place where a tool's error becomes text for an agent. The whole error goes to the log.
func (s *server) wordFailures(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		call, ok := result.(*mcp.CallToolResult)
		if !ok || call == nil || call.GetError() == nil {
			return result, err
		}
		s.log("error: " + call.GetError().Error())
		problem, mend := s.word(call.GetError())
		failure, err := fit(small, func(keep int) (*mcp.CallToolResult, error) {
			const charactersPerStep = 8
			text := clip(problem, keep*charactersPerStep)
			if mend != "" {
				text += "\nhint: " + clip(mend, keep*charactersPerStep)
			}
			return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
		})
		if err == nil {
			call.Content = failure.Content
		}
		return call, err
	}
}

func (s *server) word(err error) (problem, mend string) {
	if errors.Is(err, context.Canceled) {
		return "the call was cancelled", store.Interrupted.Mend()
	}
	if stop, ok := errors.AsType[halt](err); ok {
		return strings.Replace(err.Error(), stop.Error(), stop.Reason(), 1), hint.Of(err)
	}
	if mistake, ok := errors.AsType[*usage.Error](err); ok {
		if mistake.File != "" && s.public(mistake.File, studyExtension) != nil {
			return mistake.File + " cannot be read as a study", "classify the run again with a sound study file"
		}
		// The mend may repeat a query, and so a private account.
		return err.Error(), new(queries.Study).Mask(mistake.Mend)
	}
	// The SDK's complaints quote only the caller's own arguments.
	if strings.HasPrefix(err.Error(), `validating "arguments"`) {
		return err.Error(), "give the arguments that the tool's schema lists"
	}
	return quoted.ReplaceAllString(err.Error(), `"…"`), hint.Of(err)
}
