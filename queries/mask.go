package queries

import (
	"regexp"
	"slices"
	"strings"
)

// reference finds what can point to a person. Its last choice takes any other word whole, so the rest start at
// a word's edge.
var reference = regexp.MustCompile(`(?i)` +
	`(?:https?://)?(?:(?:www|mobile|m)\.)?(?:(?:x|fixupx|(?:[fv]x)?twitter)\.com|t\.co)/(?:#!/)?@?(\w+)[\w/?=&%#-]*` +
	`|(from|to|retweets_of|retweets_of_user|mentions):("[^"]*"|\([^)]*\)|@?\w+)` +
	`|(url|list|\w+_id):("[^"]*"|[^\s()"]+)` +
	`|[@＠](\w+)` +
	`|\w+`)

// The groups of reference.
const (
	linkOwner = 1 + iota
	accountOperator
	accountOperand
	otherOperator
	otherOperand
	mention
)

var (
	word = regexp.MustCompile(`@?\w+`)
	// longID spares round figures up to the millions. A shorter id is masked where an operator or exclude_authors
	// shows it to be one.
	longID = regexp.MustCompile(`\d{8,}`)
)

// Mask returns the study's own text (a query, question, label or keyword) as a report may show it: with "[account]",
// "[id]" or "[link]" for whatever points to an account that is not a listed organization. An account that a query
// or exclude_authors names is also masked where it stands as a plain word.
func (s *Study) Mask(text string) string {
	named := s.named
	if named == nil {
		named = s.namedAccounts()
	}
	maskWord := func(w string) string {
		lower := strings.ToLower(w)
		_, found := slices.BinarySearch(named, lower)
		if found || slices.Contains(s.ExcludeAuthors, lower) {
			return s.maskAccount(w)
		}
		if listed(s.Organizations, w) {
			return w
		}
		return longID.ReplaceAllString(w, "[id]")
	}
	return reference.ReplaceAllStringFunc(text, func(found string) string {
		if !strings.ContainsAny(found, "/:@＠") {
			return maskWord(found)
		}
		group := reference.FindStringSubmatch(found)
		switch {
		case group[linkOwner] != "":
			if !listed(s.Organizations, group[linkOwner]) {
				return "[link]"
			}
			return word.ReplaceAllStringFunc(found, maskWord)
		case group[accountOperator] != "":
			return group[accountOperator] + ":" + word.ReplaceAllStringFunc(group[accountOperand], s.maskAccount)
		case strings.EqualFold(group[otherOperator], "url"):
			if listed(s.Organizations, group[otherOperand]) {
				return found
			}
			return group[otherOperator] + ":[link]"
		case group[otherOperator] != "":
			return group[otherOperator] + ":[id]"
		}
		return s.maskAccount(found)
	})
}

func (s *Study) maskAccount(account string) string {
	bare := strings.TrimLeft(account, "@＠")
	switch {
	case account == "OR" || listed(s.Organizations, bare):
		return account
	case strings.Trim(bare, "0123456789") == "":
		return "[id]"
	}
	return "[account]"
}

// namedAccounts lists, sorted and in lower case, the handles and ids of the accounts that the queries name.
// It is never nil.
func (s *Study) namedAccounts() []string {
	named := []string{}
	for _, search := range s.Searches {
		named = appendAccounts(named, search.Query)
	}
	slices.Sort(named)
	return slices.Compact(named)
}

func appendAccounts(named []string, query string) []string {
	for _, group := range reference.FindAllStringSubmatch(query, -1) {
		accounts := group[accountOperand] + group[mention]
		if !slices.Contains([]string{"i", "search", "hashtag", "home", "intent"}, group[linkOwner]) {
			accounts += group[linkOwner]
		}
		owner, _, owned := strings.Cut(group[otherOperand], "/")
		if owned && strings.EqualFold(group[otherOperator], "list") {
			accounts += owner
		} else if group[otherOperand] != "" {
			named = appendAccounts(named, group[otherOperand])
		}
		for _, account := range word.FindAllString(accounts, -1) {
			if account != "OR" {
				named = append(named, strings.ToLower(strings.TrimPrefix(account, "@")))
			}
		}
	}
	return named
}
