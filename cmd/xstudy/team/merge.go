package team

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// serverPath is kept whole if the user has it, since their entry may start the server in another way.
const serverPath = "mcpServers.xstudy"

var (
	// ourHook also knows the command after the user has given it a folder or flags.
	ourHook     = regexp.MustCompile(`\bxstudy(\.exe)?["']?\s(.*\s)?hook\b`)
	indentation = regexp.MustCompile(`\n([ \t]+)"`)
)

// merge returns existing with what it lacks of wanted, or nil if it lacks nothing. Keys keep their order, and
// strings and numbers their spelling.
func merge(existing, wanted []byte) ([]byte, error) {
	existing, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), existing)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(existing)) == 0 {
		return wanted, nil
	}
	if err := validate(existing); err != nil {
		return nil, err
	}
	before := string(bytes.TrimSpace(existing))
	if !gjson.Parse(before).IsObject() {
		return nil, errors.New("the file must hold a JSON object")
	}
	after, err := addMembers(before, "", gjson.ParseBytes(wanted))
	if err != nil || after == before {
		return nil, err
	}
	return layOutLike(existing, after)
}

// validate also refuses a repeated key: we would add to the first, and Claude Code would read the last.
func validate(document []byte) error {
	value := jsontext.Value(bytes.Clone(document))
	err := value.Format()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(document[:min(int(syntax.ByteOffset), len(document))], []byte("\n"))
		return fmt.Errorf("line %d is not valid JSON: %w", line, syntax.Err)
	}
	return err
}

func addMembers(document, prefix string, wanted gjson.Result) (_ string, err error) {
	wanted.ForEach(func(key, value gjson.Result) bool {
		document, err = add(document, prefix+key.Str, value)
		return err == nil
	})
	return document, err
}

func add(document, path string, wanted gjson.Result) (string, error) {
	have := gjson.Get(document, path)
	switch {
	case !have.Exists():
		return sjson.SetRaw(document, path, wanted.Raw)
	case wanted.IsObject() && !have.IsObject():
		return "", fmt.Errorf("%q must be an object, in { }", path)
	case wanted.IsArray() && !have.IsArray():
		return "", fmt.Errorf("%q must be a list, in [ ]", path)
	case wanted.IsObject() && path != serverPath:
		return addMembers(document, path+".", wanted)
	case wanted.IsArray():
		return addItems(document, path, have.Array(), wanted.Array())
	}
	return document, nil
}

func addItems(document, path string, have, wanted []gjson.Result) (_ string, err error) {
	for _, item := range wanted {
		same := func(r gjson.Result) bool { return r.Str == item.Str }
		if strings.HasPrefix(path, "hooks.") {
			same = runsOurHook
		}
		if slices.ContainsFunc(have, same) {
			continue
		}
		if document, err = sjson.SetRaw(document, path+".-1", item.Raw); err != nil {
			return "", err
		}
	}
	return document, nil
}

func runsOurHook(group gjson.Result) bool {
	return slices.ContainsFunc(group.Get("hooks.#.command").Array(), func(command gjson.Result) bool {
		return ourHook.MatchString(command.Str)
	})
}

// layOutLike gives document the indentation and line endings of model.
func layOutLike(model []byte, document string) ([]byte, error) {
	indent := "  "
	if found := indentation.FindSubmatch(model); found != nil {
		indent = string(found[1])
	}
	value := jsontext.Value(document)
	if err := value.Indent(jsontext.WithIndent(indent)); err != nil {
		return nil, err
	}
	out := append([]byte(value), '\n')
	if bytes.Contains(model, []byte("\r\n")) {
		return bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n")), nil
	}
	return out, nil
}
