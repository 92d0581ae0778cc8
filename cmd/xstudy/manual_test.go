package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"xstudy/collect/simulator"
)

// codeBlocks returns a page's fenced blocks in one language.
func codeBlocks(s *shell, page, language string) []string {
	text, err := os.ReadFile(filepath.Join("..", "..", page))
	s.check(err)
	var blocks []string
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, found[1])
	}
	return blocks
}

// follow runs a page's xstudy commands in order, and returns how many there were.
func (s *shell) follow(page string) (commands int) {
	aWeekAgo := time.Now().UTC().AddDate(0, 0, -7).Format(time.DateOnly)
	for line := range strings.Lines(strings.Join(codeBlocks(s, page, "sh"), "")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(strings.ReplaceAll(line, "DATE", aWeekAgo))
		if len(words) == 0 || words[0] != "xstudy" {
			continue
		}
		if words[1] == "run" {
			words = append(words, "--rate", "10000")
		}
		s.run(0, words[1:]...)
		commands++
	}
	return commands
}

func (s *shell) mustHold(paths ...string) {
	for _, path := range paths {
		_, err := os.Stat(filepath.Join(s.dir, path))
		s.check(err)
	}
}

func TestTheReadmesCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the demo and a whole study")
	}
	t.Parallel()
	s := newShell(t)
	s.serve(simulator.AgentTeams(1), simulator.Config{})
	var sheet strings.Builder
	sheet.WriteString("Posted,User,Tweet\n")
	for n := range 500 {
		posted := time.Date(2026, 1, 1, n, 0, 0, 0, time.UTC).Format(time.RFC3339)
		fmt.Fprintf(&sheet, "%s,reader_%d,the battery life of model %d\n", posted, n%50, n)
	}
	s.write("posts.csv", sheet.String())
	if commands := s.follow("README.md"); commands < 8 {
		t.Errorf("only %d commands were found", commands)
	}
	s.mustHold("reports/my-topic/trend.html", "queries/my-topic.toml", "reports/agent-teams-weekly/trend.html")
}

func TestGettingStartedCanBeFollowed(t *testing.T) {
	t.Parallel()
	const page = "docs/getting-started.md"
	s := newShell(t)
	s.serve(simulator.World{Seed: 1, Topics: []simulator.Topic{
		simulator.Realistic("neovim -filter:retweets", 12),
		simulator.Realistic("emacs -filter:retweets", 8),
	}}, simulator.Config{})
	s.check(os.Mkdir(filepath.Join(s.dir, "queries"), 0o700))
	s.write("queries/editors.toml", codeBlocks(s, page, "toml")[0])
	if commands := s.follow(page); commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
	s.mustHold("reports/editors/trend.html", "reports/editors/periods.csv")
}

// A link names a file that exists and, after a #, one of its headings.
func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	s := newShell(t)
	pages, err := filepath.Glob("../../docs/*.md")
	s.check(err)
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	notInAnchor := regexp.MustCompile(`[^\w\n# -]`)
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		s.check(err)
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			target := page
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			content, err := os.ReadFile(target)
			headings := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(content)), ""), " ", "-")
			if err != nil || found[2] != "" && !strings.Contains(headings, "#-"+found[2]+"\n") {
				t.Errorf("%s has a broken link: %s", page, found[0])
			}
		}
	}
}
