package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
	"xstudy/queries"
)

// A corpus is a run as collect leaves it: whole pages, byte for byte, logged with their fetch times.
type corpus struct {
	*store.Run
	study *queries.Study
	posts int
}

// large is the corpus of one search that most rows use, or a multiple of it.
func (b *bench) large(main language, times int) (corpus, error) {
	posts := times * b.scaled(200_000, 1000)
	study, err := b.searchStudy(fmt.Sprintf("speed-%s-%d", main, posts), stream{posts: posts}.pages(), eightTags)
	if err != nil {
		return corpus{}, err
	}
	return b.collected(study, main, posts)
}

// small is the shipped study: Latest and Top of one search, Latest of another, and two organizations.
func (b *bench) small() (corpus, error) {
	study, err := b.shippedStudy("agent-teams", "speed-study")
	if err != nil {
		return corpus{}, err
	}
	return b.collected(study, english, 332, 120, 300, 100, 100)
}

// collected finds the study's run, or makes it with the given number of posts in each sample.
func (b *bench) collected(study *queries.Study, main language, sizes ...int) (c corpus, err error) {
	c.study = study
	for _, size := range sizes {
		c.posts += size
	}
	unlock, err := b.ws.Lock(study.Name)
	if err != nil {
		return c, err
	}
	defer unlock()
	if runs, err := b.ws.Runs(study.Name); err != nil {
		return c, err
	} else if len(runs) > 0 {
		c.Run = runs[0]
		return c, nil
	}
	samples, err := study.Samples(fetched, 0)
	if err != nil || len(samples) != len(sizes) {
		return c, errors.Join(err, fmt.Errorf("%s does not have %d samples", study.Name, len(sizes)))
	}
	progress("making %s", study.Name)
	manifest := store.Manifest{Source: store.FromSimulator, State: store.Complete, Started: fetched, Ended: fetched}
	c.Run, err = b.ws.Create(study, manifest, func(run *store.Run) error {
		var log store.Attempts
		posts := stream{pool: newPool(main, min(poolSize, c.posts))}
		for i, sample := range samples {
			outcome := store.Outcome{Sample: sample, Stop: store.PageLimit}
			posts.first, posts.posts, posts.handle = posts.first+posts.posts, sizes[i], ""
			if sample.Kind == queries.Timeline {
				outcome.Stop, posts.handle = store.PostLimit, sample.Query
			}
			pages, err := b.savePages(run, sample, study.Prices, posts)
			if err != nil {
				return err
			}
			run.Samples, log = append(run.Samples, outcome), append(log, pages...)
		}
		return run.WriteLog(log)
	})
	return c, err
}

func (b *bench) savePages(run *store.Run, sample queries.Sample, prices queries.Prices, posts stream) (store.Attempts, error) {
	log := make(store.Attempts, posts.pages())
	writers, ctx := errgroup.WithContext(b.ctx)
	writers.SetLimit(runtime.GOMAXPROCS(0))
	for step := 0; step < len(log) && ctx.Err() == nil; step++ {
		writers.Go(func() error {
			body, listed := posts.page(step)
			log[step] = store.Attempt{
				Event: store.Settled, Sample: sample.Name, Step: step, Time: fetched.Add(time.Duration(step) * 50 * time.Millisecond),
				Params: store.Params{Query: sample.Query, Cursor: "after-" + strconv.Itoa(step-1)}, Status: 200, Posts: listed, Credits: prices.Page(listed),
			}
			return run.SavePage(&log[step], fmt.Sprintf("%05d", step), body)
		})
	}
	return log, errors.Join(writers.Wait(), b.ctx.Err())
}

// reset takes a corpus back to its pages and its study, with no table and no report.
func (b *bench) reset(c corpus) error {
	return errors.Join(c.SetStudy(c.study),
		remove(b.ws.Reports(c.Study), c.Path(store.TableFile), c.Path(store.SheetFile), c.Path(store.TokensFile)))
}

// forget removes all of a study's runs and reports.
func (b *bench) forget(study string) error { return remove(b.ws.Data(study), b.ws.Reports(study)) }

func remove(paths ...string) (err error) {
	for _, path := range paths {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return err
}
