package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"xstudy/collect/service"
)

// A cost is what some work took.
type cost struct {
	wall, cpu time.Duration
	// peak is resident memory in MiB, or 0 where the system does not say.
	peak int64
}

func costOf(process *os.ProcessState, wall time.Duration) cost {
	return cost{wall: wall, cpu: process.UserTime() + process.SystemTime(), peak: peakMiB(process)}
}

// over is how many times as long c took as other.
func (c cost) over(other cost) float64 { return c.wall.Seconds() / other.wall.Seconds() }

func (c cost) String() string {
	return fmt.Sprintf("%.2f s (CPU %.2f s, %d MiB)", c.wall.Seconds(), c.cpu.Seconds(), c.peak)
}

// A job does some work once. Its cost leaves out what it does to prepare and to check.
type job func() (cost, error)

// race runs jobs in turns, so that a busy spell slows all alike, and keeps each one's best time and highest peak.
func (b *bench) race(jobs ...job) ([]cost, error) {
	best := make([]cost, len(jobs))
	for round := range b.repeat {
		for i, do := range jobs {
			took, err := do()
			if err != nil {
				return nil, err
			}
			peak := max(best[i].peak, took.peak)
			if round == 0 || took.wall < best[i].wall {
				best[i] = took
			}
			best[i].peak = peak
		}
	}
	return best, nil
}

// output runs a command to its end. An error quotes what the command said.
func output(command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", command, err, stderr.Bytes())
	}
	return out, nil
}

// timed is output with its cost.
func timed(command *exec.Cmd) (cost, []byte, error) {
	settle()
	start := time.Now()
	out, err := output(command)
	if err != nil {
		return cost{}, nil, err
	}
	return costOf(command.ProcessState, time.Since(start)), out, nil
}

// command is a call of the binary in a workspace. It knows only the simulator, so it cannot spend a real key's credits.
func (b *bench) command(w workspace, args ...string) *exec.Cmd {
	command := exec.CommandContext(b.ctx, b.xstudy, args...)
	command.Dir = w.Dir
	command.Env = append(os.Environ(),
		"XSTUDY_BASE_URL="+b.baseURL(), service.KeyVariable+"="+apiKey, "XSTUDY_WEBHOOK_URL=")
	return command
}

// A work is something to time in a workspace.
type work func(workspace) (cost, error)

// commands is the work of some command lines, one after another.
func (b *bench) commands(lines ...string) work {
	return func(w workspace) (cost, error) {
		var total cost
		for _, line := range lines {
			took, _, err := timed(b.command(w, strings.Fields(line)...))
			if err != nil {
				return total, err
			}
			total.wall += took.wall
			total.cpu += took.cpu
			total.peak = max(total.peak, took.peak)
		}
		return total, nil
	}
}

// in is the job of doing some work in a workspace, and leaving it as the work does.
func in(w workspace, do work) job {
	return func() (cost, error) { return do(w) }
}

// inCopy is the job of doing some work from the same start each time.
func (b *bench) inCopy(w workspace, do work) job {
	return func() (cost, error) {
		copied, err := b.copyOf(w)
		if err != nil {
			return cost{}, err
		}
		defer os.RemoveAll(copied.Dir)
		return do(copied)
	}
}
