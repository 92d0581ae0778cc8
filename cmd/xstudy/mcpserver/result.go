package mcpserver

import (
	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The bytes that a result may take, text and structured content together. With what the protocol adds, a small one
// stays under 2,000, and a large one under the 25,000 tokens at which Claude Code cuts it.
const (
	small = 1750
	large = 40_000
)

// mostListed is the longest that any list in a result gets.
const mostListed = 100

// A view is a tool's answer with each of its lists cut to at most keep entries.
type view[T any] func(keep int) T

// whole is the view of an answer that has no lists.
func whole[T any](answer T) view[T] { return func(int) T { return answer } }

// result gives the answer twice, because some clients read only text and others only structure.
func (v view[T]) result(limit int) (*mcp.CallToolResult, error) {
	return fit(limit, func(keep int) (*mcp.CallToolResult, error) {
		data, err := json.Marshal(v(keep), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}, StructuredContent: jsontext.Value(data)}, err
	})
}

// fit returns the fullest result that takes no more than limit bytes on the wire.
func fit(limit int, build func(keep int) (*mcp.CallToolResult, error)) (*mcp.CallToolResult, error) {
	for keep := mostListed; ; keep-- {
		result, err := build(keep)
		if err != nil {
			return nil, err
		}
		if wire, err := json.Marshal(result); err != nil || len(wire) <= limit || keep == 0 {
			return result, err
		}
	}
}

// first cuts a list's end, and counts what it left out.
func first[T any](list []T, keep int) (kept []T, leftOut int) {
	keep = min(keep, len(list))
	return list[:keep], len(list) - keep
}

// last cuts a list's start, and counts what it left out.
func last[T any](list []T, keep int) (kept []T, leftOut int) {
	leftOut = max(0, len(list)-keep)
	return list[leftOut:], leftOut
}

// clip shortens text to a number of characters.
func clip(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
