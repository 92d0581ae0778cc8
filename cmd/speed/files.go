package main

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"xstudy/collect/store"
)

// savedFile finds a file in the workspace's saved/, or writes it.
func (b *bench) savedFile(name string, write func(*bufio.Writer)) (string, error) {
	path := filepath.Join(b.ws.Dir, "saved", name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	progress("making %s", name)
	return path, b.ws.Stream(path, store.PrivateFile, func(file io.Writer) (int64, error) {
		out := bufio.NewWriterSize(file, 1<<20)
		write(out)
		return 0, out.Flush()
	})
}

// A layout is a way of keeping posts in one file.
type layout struct{ extension, start, between, end string }

var (
	jsonLines = layout{".jsonl", "", "\n", "\n"}
	jsonArray = layout{".json", "[", ",", "]"}
)

// savedPosts is one file with the posts of an English-heavy corpus of that size.
func (b *bench) savedPosts(count int, l layout) (string, error) {
	return b.savedFile(fmt.Sprintf("posts-%d%s", count, l.extension), func(out *bufio.Writer) {
		posts := stream{pool: newPool(english, min(poolSize, count)), posts: count}
		for n, before := 0, l.start; n < count; n, before = n+1, l.between {
			_, _ = out.Write(posts.appendPost(append(out.AvailableBuffer(), before...), n))
		}
		_, _ = out.WriteString(l.end)
	})
}

// savedTranscript is a Claude Code session in which each request follows a tool's result.
func (b *bench) savedTranscript(requests int) (string, error) {
	return b.savedFile(fmt.Sprintf("session-%d.jsonl", requests), func(out *bufio.Writer) {
		rng := rand.New(rand.NewPCG(seed, 4))
		words := newVocabulary(rng)
		for n := range requests {
			fmt.Fprintf(out, `{"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":"%s"}]}}`+"\n", words.text(rng, english, 4000))
			fmt.Fprintf(out, `{"type":"assistant","requestId":"req_%d","message":{"id":"msg_%[1]d","model":"opus","content":[{"type":"text","text":"%s"}],`+
				`"usage":{"input_tokens":3,"output_tokens":180,"cache_creation_input_tokens":900,"cache_read_input_tokens":40000}}}`+"\n", n, words.text(rng, english, 700))
		}
	})
}

// megabytes is the size of the files at or under some paths. What cannot be read counts for nothing.
func megabytes(paths ...string) (total float64) {
	for _, path := range paths {
		_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				total += float64(info.Size()) / 1e6
			}
			return err
		})
	}
	return total
}
