package hook

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"regexp"
	"strings"
)

const (
	maxInputBytes = 4 << 20

	taskCompleted = "TaskCompleted"
	teammateIdle  = "TeammateIdle"
)

// A role is the stage that a teammate owns.
type role string

const (
	collector  role = "collector"
	classifier role = "classifier"
	writer     role = "writer"
)

var (
	// A second teammate of the same name gets a number.
	teammateName = regexp.MustCompile(`(?i)^(?:x-)?(collector|classifier|writer)(?:-\d+)?$`)
	// kitSubject is the form that the spawn prompt asks for.
	kitSubject = regexp.MustCompile(`(?i)^\W*(collector|classifier|writer): +(?:collect|classify|write the brief for) +` +
		"[`\"']?([^\\s`\"']+?)[`\"'.]*\\s*$")
)

// An event is what Claude Code sends.
type event struct {
	Name     string `json:"hook_event_name"`
	Session  string `json:"session_id"`
	Cwd      string `json:"cwd"`
	Teammate string `json:"teammate_name"`
	Task     string `json:"task_id"`
	Subject  string `json:"task_subject"`
}

func readEvent(input io.Reader) (event, error) {
	var e event
	// A description may have been cut in the middle of a character.
	decoder := jsontext.NewDecoder(io.LimitReader(input, maxInputBytes), jsontext.AllowInvalidUTF8(true))
	if err := json.UnmarshalDecode(decoder, &e); err != nil {
		return event{}, fmt.Errorf("the input is not a hook event of at most %d MiB", maxInputBytes>>20)
	}
	return e, nil
}

// subject returns the role and the study that the task's subject names, if it has the kit's form.
func (e event) subject() (who role, study string) {
	match := kitSubject.FindStringSubmatch(e.Subject)
	if match == nil {
		return "", ""
	}
	return role(strings.ToLower(match[1])), match[2]
}

// role goes by the teammate's name, and by the subject where none is named, as when the lead closes a task.
func (e event) role() role {
	if e.Teammate == "" {
		who, _ := e.subject()
		return who
	}
	match := teammateName.FindStringSubmatch(e.Teammate)
	if match == nil {
		return ""
	}
	return role(strings.ToLower(match[1]))
}

func (e event) concernsARole() bool {
	return (e.Name == taskCompleted || e.Name == teammateIdle) && (e.role() != "" || e.concernsTheWriter())
}

func (e event) concernsTheWriter() bool {
	who, _ := e.subject()
	return who == writer || e.role() == writer
}

// A scope says whether a task is a study's. Other teams have writers and collectors too.
type scope string

const (
	ours    scope = "ours"
	foreign scope = "foreign"
	// An unsure task is held back for a brief that fails, and for nothing else.
	unsure scope = "unsure"
)

// A task is what a teammate is working on.
type task struct {
	Scope scope `json:"scope"`
	// Study is empty where the subject names none.
	Study string `json:"study"`
}

// task reads what it can from the event alone.
func (e event) task() task {
	_, study := e.subject()
	switch {
	case e.role() == "":
		return task{Scope: foreign, Study: study}
	case study != "", strings.HasPrefix(strings.ToLower(e.Teammate), "x-"):
		return task{Scope: ours, Study: study}
	case e.Name == teammateIdle && e.role() != writer:
		return task{Scope: ours}
	case e.Name == teammateIdle, strings.Contains(strings.ToLower(e.Subject), "brief"):
		return task{Scope: unsure}
	}
	return task{Scope: foreign}
}
