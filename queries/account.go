package queries

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// accountPattern is loose about length, to take ids and the few handles that are longer than X now allows.
var accountPattern = regexp.MustCompile(`^\w+$`)

// account reads a handle or an id, and returns it without "@".
func (r *reader) account(v *value) string {
	const longest = 20
	account := v.text
	if v.kind != unstable.Integer {
		account = strings.TrimPrefix(r.string(v), "@")
	}
	if len(account) > longest || !accountPattern.MatchString(account) {
		r.fail(v, v.key+" has something that is not a handle",
			"write the name that follows @ on the profile (letters, digits and _), not a link or a display name")
	}
	return account
}

func (r *reader) excluded(v *value) []string {
	var accounts []string
	for _, item := range r.atMost(r.list(v), MaxExcluded, "excluded authors") {
		if item.kind == unstable.Integer {
			item.text = strings.ReplaceAll(item.text, "_", "")
		}
		accounts = append(accounts, strings.ToLower(r.account(item)))
	}
	return accounts
}

// mayName reads the names that reports may show, each without its "@".
func (r *reader) mayName(v *value) []string {
	var names []string
	for _, item := range r.atMost(r.list(v), MaxMayName, "names in may_name") {
		names = append(names, strings.TrimLeft(r.label(item), "@＠"))
	}
	return names
}

func (r *reader) organizations(root *value) []Organization {
	var organizations []Organization
	for _, table := range r.tables(root, "organization", MaxOrganizations) {
		r.only(table, "handle", "posts")
		handle := r.need(table, "handle", `"claudeai"`)
		org := Organization{
			Handle: r.account(handle),
			Posts:  r.integer(table.byKey["posts"], 100, 1, MaxPages*PageSize),
		}
		if listed(organizations, org.Handle) {
			r.fail(handle, fmt.Sprintf("organization @%s is listed twice", org.Handle), "remove one")
		}
		organizations = append(organizations, org)
	}
	return organizations
}

func listed(organizations []Organization, handle string) bool {
	return slices.ContainsFunc(organizations, func(o Organization) bool { return strings.EqualFold(o.Handle, handle) })
}
