package main

import (
	"errors"
	"fmt"

	"xstudy/collect/store"
)

// A sized job has the paths whose bytes it works through.
type sized struct {
	job
	paths []string
}

func reading(j job, paths ...string) sized { return sized{j, paths} }

// scaling prints the row of work that is timed small and large.
func (b *bench) scaling(work string, small, large sized) {
	took := b.race(small.job, large.job)
	describe := func(mb float64, c cost) string {
		return fmt.Sprintf("%.4g MB in %s, **%.4g MB/s**", mb, c, mb/c.wall.Seconds())
	}
	smallMB, largeMB := megabytes(small.paths...), megabytes(large.paths...)
	b.row(work, "time grows no faster than the bytes", took[0], took[1],
		describe(smallMB, took[0])+"; "+describe(largeMB, took[1]), met(took[1].over(took[0]) <= largeMB/smallMB))
}

// scalingOnRuns is scaling for work on the small and the large corpus, each with a new table and report.
func (b *bench) scalingOnRuns(work, reads string, on func(corpus) job) {
	small, smallErr := b.small()
	large, largeErr := b.large(english, 1)
	err := errors.Join(smallErr, largeErr)
	if err == nil {
		err = errors.Join(b.stages(small)().err, b.stages(large)().err)
	}
	if err != nil {
		b.fail(work, "", err)
		return
	}
	b.scaling(work, reading(on(small), small.Path(reads)), reading(on(large), large.Path(reads)))
}

func (b *bench) verbRows() error {
	for _, verb := range []struct{ name, reads string }{
		{"verify", store.RawDir}, {"export", store.TableFile}, {"phrases", store.RawDir}, {"label", store.RawDir}, {"posts", store.RawDir},
	} {
		b.scalingOnRuns(fmt.Sprintf("`%s`, by the bytes of `%s`", verb.name, verb.reads), verb.reads, func(c corpus) job { return b.verb(verb.name, c.Dir) })
	}
	c, err := b.small()
	short, shortErr := b.savedTranscript(200)
	long, longErr := b.savedTranscript(b.scaled(50_000, 2000))
	if err := errors.Join(err, shortErr, longErr); err != nil {
		return err
	}
	b.scaling("`tokens`, by the bytes of the transcript", reading(b.verb("tokens", c.Dir, short), short), reading(b.verb("tokens", c.Dir, long), long))
	return nil
}
