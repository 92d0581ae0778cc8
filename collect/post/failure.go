package post

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// A ServiceError is an error that a body reports in place of posts.
type ServiceError struct {
	// Message is in the service's words.
	Message string
}

func (e *ServiceError) Error() string { return "the service answered with an error: " + e.Message }

// A failure is what an object says about an error.
type failure struct {
	// The keys of error bodies, each empty unless it holds something.
	err, text, detail string
	// status and isError are the verdicts of the service and of an MCP server.
	status, isError bool
	// foreign says that the object also has keys that no error body has.
	foreign bool
}

func failureIn(object []byte) failure {
	var f failure
	gjson.ParseBytes(object).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "error", "errors":
			f.err = cmp.Or(f.err, words(value))
		case "message", "msg":
			f.text = cmp.Or(f.text, words(value))
		case "detail":
			f.detail = words(value)
		case "status":
			f.status = value.Str == "error"
		case "isError", "is_error":
			f.isError = value.Bool()
		case "code", "status_code", "title", "type", "jsonrpc", "id", "url", "__twarc":
		default:
			f.foreign = f.foreign || words(value) != ""
		}
		return true
	})
	return f
}

// words returns a value as text, or "" if it holds nothing.
func words(value gjson.Result) string {
	if !holds(value.Raw) {
		return ""
	}
	return value.String()
}

// claimed reports whether the object speaks of an error at all.
func (f failure) claimed() bool { return f.status || f.isError || f.err != "" || f.detail != "" }

func (f failure) isBody() bool {
	return f.isError || f.claimed() && !f.foreign || f.text != "" && (f.status || f.err != "")
}

func (f failure) message() string { return cmp.Or(f.text, f.detail, f.err, "no reason given") }
