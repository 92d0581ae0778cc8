package page

import (
	"regexp"
	"strings"
)

// separator is invisible, and keeps the characters on its two sides from being read as one token.
const separator = "\u200B"

var (
	// Slack has no escape for the characters that format text, so they give way to ones that look the same.
	slackCharacters = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "*", "∗", "~", "∼", "`", "ˋ")
	// An underscore inside a word formats nothing.
	outerUnderscores = regexp.MustCompile(`\b_+|_+\b`)
	// These are the joints of mentions, channels, emoji names, addresses and the links of Slack's imitators.
	slackJoints = regexp.MustCompile(`[@#:][^\s@#:]|\.\pL|\]\(`)
)

// Slack returns s as one line of a Slack message that shows s and does nothing.
func Slack(s string) string {
	s = slackJoints.ReplaceAllStringFunc(OneLine(s), func(joint string) string {
		return joint[:1] + separator + joint[1:]
	})
	s = outerUnderscores.ReplaceAllStringFunc(s, func(run string) string { return strings.Repeat("ˍ", len(run)) })
	return slackCharacters.Replace(s)
}
