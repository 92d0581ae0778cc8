// Release builds xstudy for each system, and packs it with its manual into dist/. Run it from the repository's root:
//
//	go run ./cmd/release
//
// The same source and Go version give the same archives, so anyone can check a published checksum.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xstudy/collect/store"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// A format is how a system's users expect a program to come.
type format struct {
	program, extension string
	pack               func(io.Writer, []file) error
}

var (
	unixFormat    = format{"xstudy", ".tar.gz", packTar}
	windowsFormat = format{"xstudy.exe", ".zip", packZip}
)

func main() {
	targets := flag.String("targets", allTargets, "the `OS/ARCH` pairs to build for")
	out := flag.String("out", "dist", "the `folder` to write into")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(strings.Split(*targets, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(targets []string, out string) error {
	manual, err := readManual(os.DirFS("."))
	if err != nil {
		return err
	}
	write := func(name string, data []byte) error {
		path := filepath.Join(out, name)
		if err := store.WriteFile(path, data, store.PublicFile); err != nil {
			return err
		}
		fmt.Println(path)
		return nil
	}
	prefix := "xstudy_" + store.Version + "_"
	var checksums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		if system == "" || arch == "" {
			return fmt.Errorf("%q is not a target such as linux/amd64", target)
		}
		format := unixFormat
		if system == "windows" {
			format = windowsFormat
		}
		binary, err := build(system, arch)
		if err != nil {
			return fmt.Errorf("cannot build for %s: %w", target, err)
		}
		var archive bytes.Buffer
		if err := format.pack(&archive, append([]file{{format.program, 0o755, binary}}, manual...)); err != nil {
			return err
		}
		name := prefix + system + "_" + arch + format.extension
		if err := write(name, archive.Bytes()); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%s  %s\n", store.Digest(archive.Bytes()), name)
	}
	return write(prefix+"checksums.txt", checksums)
}

func build(system, arch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "xstudy-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "xstudy")
	command := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/xstudy")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// readManual gathers the documents that go with the program, passing over those that the tree lacks.
func readManual(tree fs.FS) (files []file, err error) {
	for _, root := range []string{"README.md", "CHANGELOG.md", "LICENSE", "docs"} {
		_, err := fs.Stat(tree, root)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		err = fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			files = append(files, file{name, store.PublicFile, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
