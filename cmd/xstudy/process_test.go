package main

import (
	"bytes"
	"io/fs"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
)

// A shell runs the real program in a folder.
type shell struct {
	*testing.T
	dir string
	env []string
}

func newShell(t *testing.T) *shell {
	return &shell{t, t.TempDir(), []string{"GORACE=atexit_sleep_ms=0", service.KeyVariable + "=" + testKey, "XSTUDY_BASE_URL=http://127.0.0.1:1"}}
}

func (s *shell) serve(world simulator.World, config simulator.Config) *simulator.Service {
	now := time.Now()
	config.Key, config.Rate, config.Now = testKey, -1, func() time.Time { return now }
	stand := simulator.New(world, config)
	server := httptest.NewServer(stand)
	s.Cleanup(server.Close)
	s.env = append(s.env, "XSTUDY_BASE_URL="+server.URL)
	return stand
}

func (s *shell) command(args ...string) *exec.Cmd {
	command := exec.Command("xstudy", args...)
	command.Dir, command.Env = s.dir, append(os.Environ(), s.env...)
	return command
}

// run returns standard output, trimmed, and standard error.
func (s *shell) run(wantCode int, args ...string) (stdout, stderr string) {
	s.Helper()
	var errs bytes.Buffer
	command := s.command(args...)
	command.Stderr = &errs
	out, _ := command.Output()
	if code := command.ProcessState.ExitCode(); code != wantCode {
		s.Fatalf("xstudy %q exited %d, want %d:\n%s%s", args, code, wantCode, out, &errs)
	}
	return strings.TrimSpace(string(out)), errs.String()
}

func (s *shell) write(name, content string) {
	s.Helper()
	s.check(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
}

func (s *shell) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// files reads everything under a folder.
func (s *shell) files(dir string) map[string]string {
	s.Helper()
	found := map[string]string{}
	s.check(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	}))
	return found
}

const chainStudy = "name = 'chain'\nquestion = 'What?'\n[[search]]\nname = 'a'\nquery = 'claude subagents -filter:retweets'\nlatest_pages = 8\n"

func TestStoppedProcessHoldsNoLockAndResumes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	for signal, wantCode := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: 130, syscall.SIGTERM: 130} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			s := newShell(t)
			reached, release := make(chan struct{}), make(chan struct{})
			stand := s.serve(simulator.AgentTeams(1), simulator.Config{Fault: func(call simulator.Call) simulator.Fault {
				if call.N == 5 {
					close(reached)
					<-release
				}
				return simulator.Fault{}
			}})
			s.write("chain.toml", chainStudy)
			first := s.command("run", "chain.toml", "--rate", "1000")
			s.check(first.Start())
			<-reached
			s.run(4, "collect", "chain.toml")
			s.check(first.Process.Signal(signal))
			_ = first.Wait()
			close(release)
			if code := first.ProcessState.ExitCode(); code != wantCode {
				t.Errorf("exit code %d, want %d", code, wantCode)
			}
			if out, _ := s.run(0, "status", "chain.toml"); !strings.Contains(out, "is unfinished") {
				t.Errorf("status says:\n%s", out)
			}
			_, said := s.run(0, "run", "chain.toml", "--rate", "1000")
			if !strings.Contains(said, "resuming") || !strings.Contains(said, "a: 160 posts") || stand.Bill() > 9*300 {
				t.Errorf("billed %d for 8 pages and one in flight:\n%s", stand.Bill(), said)
			}
		})
	}
}

func TestCopiedRunGivesTheSameBytesAnywhere(t *testing.T) {
	home := newShell(t)
	home.serve(simulator.AgentTeams(2), simulator.Config{})
	home.run(0, "init")
	for _, study := range []string{"agent-teams", "agent-teams-weekly"} {
		memo, _ := home.run(0, "run", study, "--rate", "10000")
		report := filepath.Dir(memo)
		away := newShell(t)
		away.env = append(away.env, "TZ=Pacific/Kiritimati", "LC_ALL=tr_TR.UTF-8", "LANG=de_DE.UTF-8", "GOMAXPROCS=7")
		away.check(os.CopyFS(filepath.Join(away.dir, "sent"), os.DirFS(filepath.Join(home.dir, "data", study, filepath.Base(report)))))
		away.check(os.Remove(filepath.Join(away.dir, "sent", "posts.parquet")))
		away.run(0, "classify", "sent")
		rebuilt, _ := away.run(0, "analyze", "sent")
		if rebuilt == memo || !maps.Equal(away.files(filepath.Dir(rebuilt)), home.files(report)) {
			t.Errorf("%s differs from %s", rebuilt, memo)
		}
	}
}

func TestNotepadStudyReadsLikeACleanOne(t *testing.T) {
	s := newShell(t)
	s.write("clean.toml", chainStudy)
	want, _ := s.run(0, "plan", "clean.toml")
	crlf := strings.ReplaceAll(chainStudy, "\n", "\r\n")
	s.write("bom.toml", "\ufeff"+crlf)
	s.write("utf16.toml", "\xff\xfe"+strings.Join(strings.Split(crlf, ""), "\x00")+"\x00")
	for _, name := range []string{"bom.toml", "utf16.toml"} {
		if got, _ := s.run(0, "plan", name); got != want {
			t.Errorf("%s gives:\n%s", name, got)
		}
	}
}
