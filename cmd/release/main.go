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
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xstudy/collect/store"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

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
		program, extension, pack := "xstudy", ".tar.gz", packTar
		if system == "windows" {
			program, extension, pack = "xstudy.exe", ".zip", packZip
		}
		binary, err := build(system, arch)
		if err != nil {
			return fmt.Errorf("cannot build for %s: %w", target, err)
		}
		var archive bytes.Buffer
		if err := pack(&archive, append([]file{{program, 0o755, binary}}, manual...)); err != nil {
			return err
		}
		name := prefix + system + "_" + arch + extension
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
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// readManual gathers the documents that go with the program, passing over those that the tree lacks.
func readManual(tree fs.FS) (files []file, err error) {
	for _, root := range []string{"README.md", "CHANGELOG.md", "LICENSE", "docs"} {
		err := fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			files = append(files, file{name, store.PublicFile, data})
			return err
		})
		if _, absent := fs.Stat(tree, root); err != nil && !errors.Is(absent, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}
