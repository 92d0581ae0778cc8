package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A team is a workspace with one study, whose stages run in process.
type team struct {
	*testing.T
	p       *pipeline.Pipeline
	session string
	now     time.Time
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	m := &team{T: t, session: "6f1c2a90-5d1e-4c53-9d0b-7a4e8f21b3c7", now: time.Now()}
	m.p = &pipeline.Pipeline{Dir: t.TempDir(), Key: "key", Transport: simulator.New(simulator.AgentTeams(1), simulator.Config{Rate: -1})}
	return m
}

func (m *team) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *team) collect(name string) *store.Run {
	study, err := queries.Parse("test", fmt.Appendf(nil, "name = %q\n[[search]]\nname = 's'\nquery = 'claude subagents -filter:retweets'\nlatest_pages = 2", name))
	m.must(err)
	collected, err := m.p.Collect(m.Context(), study, pipeline.CollectOptions{Rate: 1e6, Fresh: true})
	m.must(err)
	run, err := store.Open(collected.Path)
	m.must(err)
	return run
}

func (m *team) classify(run *store.Run) {
	_, err := m.p.Classify(m.Context(), run.Dir, nil)
	m.must(err)
}

// analyze returns the path for the brief.
func (m *team) analyze(run *store.Run) string {
	reported, err := m.p.Analyze(context.Background(), run.Dir)
	m.must(err)
	return filepath.Join(filepath.Dir(reported.Path), "brief.md")
}

func (m *team) payload(name, rest string) string {
	return fmt.Sprintf(`{"session_id": %q, "transcript_path": "/home/u/.claude/projects/p/s.jsonl", "cwd": %q, "permission_mode": "default",
		"hook_event_name": %q, "team_name": "study", %s}`, m.session, filepath.Join(m.p.Dir, "reports", "sub"), name, rest)
}

func (m *team) done(teammate, subject string) string {
	return m.payload("TaskCompleted", fmt.Sprintf(`"task_id": "1", "task_subject": %q, "task_description": "As the lead said.", "teammate_name": %q`, subject, teammate))
}

func (m *team) idle(teammate string) string {
	return m.payload("TeammateIdle", fmt.Sprintf(`"teammate_name": %q`, teammate))
}

func (m *team) decide(payload string, block bool, says string) {
	m.Helper()
	got, err := Decide(m.Context(), strings.NewReader(payload), m.p.Dir, m.now)
	m.must(err)
	if text := strings.Join(got.Lines, "\n"); got.Block != block || !strings.Contains(text, says) || says == "" && text != "" || strings.Contains(text, "sim_user") {
		m.Errorf("got %v, want block %t and %q, for %s", got, block, says, payload)
	}
}

func (m *team) blocks(payload, says string) { m.Helper(); m.decide(payload, true, says) }
func (m *team) passes(payload string)       { m.Helper(); m.decide(payload, false, "") }

func TestCollectorNeedsARecentFinishedRun(t *testing.T) {
	m := newTeam(t)
	task := m.done("collector", "collector: collect one")
	m.blocks(task, "call collect")
	m.blocks(m.idle("x-collector"), "call collect")
	m.collect("other")
	m.blocks(task, "one has no finished run")
	m.passes(m.done("x-collector", "Get the posts"))

	run := m.collect("one")
	const hour = time.Hour
	for i, c := range []struct {
		state          store.State
		started, ended time.Duration
		block          bool
	}{
		{store.Complete, hour, hour, false}, {store.Partial, hour, hour, false}, {store.Complete, 30 * hour, 23 * hour, false},
		{store.Complete, 30 * hour, 25 * hour, true}, {store.Stopped, hour, hour, true}, {store.Collecting, hour, hour, true},
	} {
		m.session = fmt.Sprint(i)
		run.State, run.Started, run.Ended = c.state, m.now.Add(-c.started), m.now.Add(-c.ended)
		m.must(run.Save())
		if task := m.done("collector", "collector: collect one"); c.block {
			m.blocks(task, "call collect")
		} else {
			m.passes(task)
		}
	}
}

func TestDemoRunsAreNobodysWork(t *testing.T) {
	m := newTeam(t)
	m.p.Simulated = true
	m.collect("demo-one")
	m.blocks(m.idle("collector"), "call collect")
}

func TestClassifierNeedsACurrentTable(t *testing.T) {
	m := newTeam(t)
	task := m.done("classifier", "classifier: classify one")
	m.blocks(m.done("", "classifier: classify one"), "no run yet")
	run := m.collect("one")
	m.blocks(task, "call classify")
	m.blocks(m.idle("classifier"), run.Dir)
	m.classify(run)
	m.passes(task)
	m.passes(m.idle("classifier"))

	study, err := os.ReadFile(run.Path(store.StudyFile))
	m.must(errors.Join(err, run.WriteFile(store.StudyFile, append(study, "\n[tags.a]\nkeywords = ['a']"...))))
	m.blocks(task, "call classify")
}

func TestWaitingIsNotBlocked(t *testing.T) {
	m := newTeam(t)
	waiting := func() {
		m.passes(m.done("classifier", "classifier: classify one"))
		m.passes(m.done("writer", "writer: write the brief for one"))
		m.passes(m.idle("classifier"))
		m.passes(m.idle("writer"))
	}
	waiting()
	run := m.collect("one")
	m.passes(m.idle("writer"))
	run.State = store.Collecting
	m.must(run.Save())
	waiting()

	run.State = store.Complete
	m.must(run.Save())
	m.classify(run)
	m.blocks(m.idle("writer"), "call analyze")
	// Last week's run is not what they are waiting for.
	m.now = m.now.AddDate(0, 0, 7)
	waiting()
}

const (
	honest   = "We read 40 posts.\n"
	invented = "We read 987,654 posts.\n"
)

func (m *team) write(path, text string) { m.must(os.WriteFile(path, []byte(text), 0o600)) }

func (m *team) wantSetAside(brief string, run *store.Run, text string) {
	m.Helper()
	moved, _ := os.ReadFile(run.Path("brief.md"))
	if string(moved) != text || pipeline.Exists(brief) {
		m.Errorf("the brief was not moved into the run, which has %q", moved)
	}
}

// reported makes a run with a report, and returns the path for its brief.
func (m *team) reported() (*store.Run, string) {
	run := m.collect("one")
	m.classify(run)
	return run, m.analyze(run)
}

func TestWriterNeedsABriefThatPasses(t *testing.T) {
	m := newTeam(t)
	task := m.done("writer", "writer: write the brief for one")
	run := m.collect("one")
	m.classify(run)
	m.blocks(task, "call analyze")
	brief := m.analyze(run)
	m.blocks(task, "there is no "+brief)
	m.blocks(task, "there is no "+brief)
	m.decide(task, false, "letting go")

	// Ending its turn without a brief has not used up the blocks for a bad one.
	m.write(brief, invented)
	m.blocks(task, "brief.md:1: figure")
	m.wantSetAside(brief, run, invented)
	m.write(brief, honest)
	m.passes(task)
	m.passes(m.idle("x-writer"))
	if kept, _ := os.ReadFile(brief); string(kept) != honest {
		t.Errorf("the brief that passed is now %q", kept)
	}

	// Success began the count again.
	attempts, err := run.ReadLog()
	m.must(err)
	page, err := run.ReadPage(attempts.Pages()[0])
	m.must(err)
	leak := fmt.Sprintf("So says @%s.\n", regexp.MustCompile(`sim_user\d+`).Find(page))
	m.write(brief, leak)
	m.blocks(task, "brief.md:1: leak")
	m.blocks(task, "did not pass verify")
	m.write(brief, leak)
	m.blocks(task, "brief.md:1: leak")
	m.write(brief, leak)
	m.decide(task, false, "letting go")
	m.wantSetAside(brief, run, leak)
}

func TestABriefThatHasNotPassedNeverStays(t *testing.T) {
	for name, goWrong := range map[string]func(*team, *store.Run){
		"a damaged study":    func(m *team, run *store.Run) { m.write(run.Path(store.StudyFile), "[[") },
		"a damaged manifest": func(m *team, run *store.Run) { m.write(run.Path(store.ManifestFile), "{") },
		"a bad label":        func(m *team, run *store.Run) { m.write(run.Path(store.SheetFile), "post,a\np1,maybe\n") },
		"an old run":         func(m *team, _ *store.Run) { m.now = m.now.AddDate(0, 0, 7) },
		"a newer run":        func(m *team, _ *store.Run) { m.collect("one") },
		"no room for counts": func(m *team, _ *store.Run) { m.write(m.p.Workspace().Data(notesFolder), "") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			run, brief := m.reported()
			goWrong(m, run)
			for _, event := range []string{
				m.done("writer", "writer: write the brief for one"), m.idle("writer"), m.done("writer", "Sum it up"),
				m.done("alice", "writer: write the brief for one"),
			} {
				m.write(brief, invented)
				_, _ = Decide(t.Context(), strings.NewReader(event), m.p.Dir, m.now)
				m.wantSetAside(brief, run, invented)
			}
		})
	}
}

func TestAHookThatIsStoppedLeavesNoBrief(t *testing.T) {
	m := newTeam(t)
	run, brief := m.reported()
	m.write(brief, invented)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Decide(ctx, strings.NewReader(m.idle("writer")), m.p.Dir, m.now); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	m.wantSetAside(brief, run, invented)
}

func TestOtherWorkOfATeammateWithOurNameIsNotBlocked(t *testing.T) {
	m := newTeam(t)
	m.reported()
	m.passes(m.idle("writer"))
	m.passes(m.done("writer", "Write the release notes"))
	m.passes(m.idle("writer"))
	m.now = m.now.AddDate(0, 0, 7)
	m.passes(m.done("collector", "Collect the logs"))
	m.passes(m.idle("collector"))
}

func TestBlocksAreCountedApartAndPrivately(t *testing.T) {
	m := newTeam(t)
	task := m.done("collector", "collector: collect one")
	for range 3 {
		m.blocks(task, "call collect")
	}
	m.decide(task, false, "letting go")
	m.decide(task, false, "letting go")
	m.blocks(strings.Replace(task, `"task_id": "1"`, `"task_id": "2"`, 1), "call collect")
	m.blocks(m.idle("collector"), "call collect")
	m.session = "../../another"
	m.blocks(m.done("collector", "collector: collect one"), "call collect")

	info, err := os.Stat(filepath.Join(m.p.Dir, "data"))
	m.must(err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 || !pipeline.Exists(filepath.Join(m.p.Dir, "data", ".gitignore")) {
		t.Error("data/ is not private")
	}
}

func TestWhoseWorkItIs(t *testing.T) {
	m := newTeam(t)
	m.passes(m.done("reviewer", "collector: collect one"))
	m.passes(m.done("test-writer", "Write the tests"))
	m.passes(m.done("", "Tidy up"))
	m.passes(m.idle("garbage-collector"))
	m.passes(m.payload("TaskCreated", `"task_id": "1", "task_subject": "collector: collect one", "teammate_name": "collector"`))
	if pipeline.Exists(filepath.Join(m.p.Dir, "data")) {
		t.Error("another team's event left something behind")
	}
	m.blocks(m.done("", "collector: collect one"), "one has no finished run")
	m.blocks(m.done("Collector-2", "collector: collect `one`."), "one has no finished run")
	m.blocks(m.done("x-collector", "Get the posts"), "call collect")
}

func TestWorkspaceIsFoundFromASubFolder(t *testing.T) {
	m := newTeam(t)
	m.collect("one")
	if got, err := Decide(t.Context(), strings.NewReader(m.idle("collector")), "", m.now); err != nil || got.Block {
		t.Errorf("got %v, %v", got, err)
	}
}
