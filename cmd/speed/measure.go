package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// A cost is what some work took, or why it failed.
type cost struct {
	wall, cpu time.Duration
	// peak is resident memory in MiB, or 0 where the system does not say.
	peak int64
	err  error
}

func costOf(process *os.ProcessState, wall time.Duration, err error) cost {
	if err != nil {
		return cost{err: err}
	}
	return cost{wall: wall, cpu: process.UserTime() + process.SystemTime(), peak: peakMiB(process)}
}

// then adds the cost of the next command in a sequence.
func (c cost) then(next cost) cost {
	return cost{c.wall + next.wall, c.cpu + next.cpu, max(c.peak, next.peak), errors.Join(c.err, next.err)}
}

// over is how many times as long c took as other.
func (c cost) over(other cost) float64 { return c.wall.Seconds() / other.wall.Seconds() }

func (c cost) String() string {
	text := fmt.Sprintf("%.3f s (CPU %.2f s", c.wall.Seconds(), c.cpu.Seconds())
	if c.peak > 0 {
		text += fmt.Sprintf(", %d MiB", c.peak)
	}
	return text + ")"
}

// A job does its work once, from the same start each time, and counts only the commands' own time.
type job func() cost

// after gives a job an untimed preparation.
func (j job) after(prepare func() error) job {
	return func() cost {
		if err := prepare(); err != nil {
			return cost{err: err}
		}
		return j()
	}
}

// race runs jobs in turns, so that a busy spell slows all alike, and keeps each one's best time and highest peak.
func (b *bench) race(jobs ...job) []cost {
	best := make([]cost, len(jobs))
	for round := range b.repeat {
		for i, do := range jobs {
			if best[i].err != nil {
				continue
			}
			next := do()
			peak := max(best[i].peak, next.peak)
			if round == 0 || next.err != nil || next.wall < best[i].wall {
				best[i] = next
			}
			best[i].peak = peak
		}
	}
	return best
}

// timed runs a command to its end, and returns its standard output.
func timed(command *exec.Cmd) (cost, []byte) {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	settle()
	start := time.Now()
	err := command.Run()
	wall := time.Since(start)
	if err != nil {
		err = fmt.Errorf("%w: %s", err, stderr.Bytes())
	}
	return costOf(command.ProcessState, wall, err), stdout.Bytes()
}

// command is a call of the built binary, in the workspace.
func (b *bench) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(b.ctx, b.xstudy, args...)
	command.Dir, command.Env = b.ws.Dir, b.env
	return command
}

// verb is the job of one xstudy command.
func (b *bench) verb(args ...string) job {
	return func() cost {
		c, _ := timed(b.command(args...))
		return c
	}
}
