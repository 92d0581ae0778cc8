package team

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// Obstacles lists the project's own settings that keep an installed kit from working.
func Obstacles(dir string) (found []string) {
	wanted, _ := kit.ReadFile("kit/settings.json.tmpl")
	data, _ := os.ReadFile(filepath.Join(dir, ".claude", "settings.json"))
	settings := gjson.ParseBytes(data)
	for name, value := range gjson.GetBytes(wanted, "env").ForEach {
		if own := settings.Get("env." + name.Str); own.Exists() && own.String() != value.Str {
			found = append(found, fmt.Sprintf("the team needs env.%s to be %s", name.Str, value.Raw))
		}
	}
	for _, rule := range settings.Get("permissions.deny").Array() {
		if strings.HasPrefix(rule.Str, "mcp__xstudy") {
			found = append(found, "permissions.deny takes a tool from the team: "+rule.Str)
		}
	}
	return found
}
