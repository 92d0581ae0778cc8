package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"xstudy/collect/simulator"
)

const scheduledStudy = `name = "agent-teams-weekly"
question = "Is it growing?"
[[search]]
name = "subagents"
query = "claude subagents -filter:retweets"
days = 2
`

const scheduledReports = "reports/agent-teams-weekly/"

// A schedule is a bare repository with two clones: the one that runs the manual's script, and a colleague's.
type schedule struct {
	*shell
	colleague string
}

func newSchedule(t *testing.T) *schedule {
	if runtime.GOOS == "windows" {
		t.Skip("the script is for Unix")
	}
	t.Parallel()
	s := &schedule{newShell(t), t.TempDir()}
	s.serve(simulator.AgentTeams(1), simulator.Config{})
	s.env = append(s.env, "HOME="+t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "XSTUDY_WEBHOOK_URL=", "COLLEAGUE="+s.colleague,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "ORIGIN="+t.TempDir())

	manual, err := os.ReadFile("../../docs/scheduling.md")
	s.check(err)
	s.sh(s.dir, `git init -q --bare -b main "$ORIGIN"; git init -q -b main; mkdir queries`)
	s.write("run.sh", regexp.MustCompile("(?s)```sh\n(#!/bin/sh.*?)```").FindStringSubmatch(string(manual))[1])
	s.write("queries/agent-teams-weekly.toml", scheduledStudy)
	s.sh(s.dir, `git add .; git commit -qm Start; git remote add origin "$ORIGIN"; git push -qu origin main
		git clone -q "$ORIGIN" "$COLLEAGUE"`)
	return s
}

func (s *schedule) sh(dir, script string) string {
	s.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	command.Env = append(os.Environ(), s.env...)
	out, err := command.CombinedOutput()
	if err != nil {
		s.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

// tick runs the script, and returns what cron would mail.
func (s *schedule) tick(wantCode int) string {
	s.Helper()
	var log bytes.Buffer
	command := exec.Command("sh", filepath.Join(s.dir, "run.sh"))
	command.Env = append(os.Environ(), s.env...)
	command.Stderr = &log
	mail, _ := command.Output()
	if command.ProcessState.ExitCode() != wantCode {
		s.Fatalf("the script exited %d, want %d:\n%s", command.ProcessState.ExitCode(), wantCode, &log)
	}
	return string(mail)
}

// pushed reads a file as the bare repository has it.
func (s *schedule) pushed(name string) string {
	s.Helper()
	return s.sh(s.dir, `git -C "$ORIGIN" show main:`+name)
}

func (s *schedule) wantPushed(name, want, never string) {
	s.Helper()
	got := s.pushed(name)
	if !strings.Contains(got, want) || strings.Contains(got, never) {
		s.Errorf("the pushed %s should hold %q and not %q:\n%s", name, want, never, got)
	}
}

func TestTheScriptPullsFirstAndPushesOnlyReports(t *testing.T) {
	s := newSchedule(t)
	s.sh(s.colleague, `sed -i.old 's/growing/shrinking/' queries/*.toml; git commit -qam Edit; git push -q`)
	s.tick(0)
	s.wantPushed(scheduledReports+"trend.md", "Is it shrinking?", "growing")
	s.wantPushed(scheduledReports+"feed.xml", "Is it shrinking?", "growing")
	if top := s.sh(s.dir, `git -C "$ORIGIN" ls-tree --name-only main`); top != "queries\nreports\nrun.sh" {
		t.Errorf("the repository holds %q", top)
	}
	if mail := s.tick(0); mail != "" {
		t.Errorf("with nothing new, cron would mail %q", mail)
	}
}

func TestTheScriptSurvivesAConflictingPushWhileItRuns(t *testing.T) {
	s := newSchedule(t)
	// The colleague gets in between the script's commit and its push.
	s.write(".git/hooks/pre-push", `#!/bin/sh
rm "$0"; unset GIT_DIR GIT_INDEX_FILE; cd "$COLLEAGUE"; mkdir -p `+scheduledReports+`; cd `+scheduledReports+`
echo theirs >trend.md; echo theirs >trend.html; echo theirs >notes.txt
printf 'run,month,credits,state\n20200101T000000Z,2020-01,45,settled\n' >spend.csv
git add .; git commit -qm Conflict; git push -q`)
	s.sh(s.dir, "chmod +x .git/hooks/pre-push")
	s.tick(0)
	s.wantPushed(scheduledReports+"trend.md", "Is it growing?", "theirs")
	s.wantPushed(scheduledReports+"notes.txt", "theirs", "<<<")
	s.wantPushed(scheduledReports+"spend.csv", "2020-01,45,settled", "<<<")
	s.wantPushed(scheduledReports+"spend.csv", s.sh(s.dir, "ls data/agent-teams-weekly | grep Z$"), "<<<")
	if left := s.sh(s.dir, "git status --porcelain reports"); left != "" {
		t.Errorf("the clone is left with %q", left)
	}
}

func TestTheScriptRecoversFromADayWithoutItsRemote(t *testing.T) {
	s := newSchedule(t)
	s.sh(s.dir, `mv "$ORIGIN/objects" "$ORIGIN/away"`)
	s.tick(1)
	s.sh(s.colleague, `mv "$ORIGIN/away" "$ORIGIN/objects"; mkdir -p `+scheduledReports+`
		echo theirs >`+scheduledReports+`trend.md; git add .; git commit -qm Conflict; git push -q`)
	s.tick(0)
	s.wantPushed(scheduledReports+"trend.md", "Is it growing?", "theirs")
}

func TestTheScriptNeverPushesWhatFailsVerify(t *testing.T) {
	s := newSchedule(t)
	s.tick(0)
	before := s.sh(s.dir, `git -C "$ORIGIN" rev-parse main`)
	s.sh(s.dir, `cat data/agent-teams-weekly/*/raw/*/*.json >`+scheduledReports+`leak.txt`)
	s.tick(1)
	s.sh(s.dir, "rm "+scheduledReports+"leak.txt")
	s.tick(0)
	if leaked := s.sh(s.dir, `git -C "$ORIGIN" log --format=%s `+before+`..main -- '*leak.txt'`); leaked != "" {
		t.Errorf("the leak was pushed in %q", leaked)
	}
}

func TestTheScriptPushesTheSpendOfARunThatStoppedEarly(t *testing.T) {
	s := newSchedule(t)
	s.serve(simulator.AgentTeams(1), simulator.Config{Balance: 600})
	s.tick(3)
	s.wantPushed(scheduledReports+"spend.csv", s.sh(s.dir, "ls data/agent-teams-weekly | grep Z$"), "reserved")
}
