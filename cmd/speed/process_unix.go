//go:build unix

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
)

func peakMiB(process *os.ProcessState) int64 {
	peak := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" { // in bytes, where the others give KiB
		peak >>= 10
	}
	return int64(peak >> 10) //nolint:unconvert // The field has 32 bits on some systems.
}

// settle keeps the benchmark's own work off the next command's bill. Files just written would compete for the disk,
// and Linux starts a child's peak memory at its parent's, which writing 5 to clear_refs resets.
func settle() {
	syscall.Sync()
	debug.FreeOSMemory()
	if runtime.GOOS == "linux" {
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	}
}
