package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

const (
	bothStages = "`classify` + `analyze`, "
	// importedStudy holds one imported run at a time.
	importedStudy = "speed-imported"
)

// stages is the job of classify and analyze, from the pages alone to a new report.
func (b *bench) stages(c corpus) job {
	return job(func() cost { return b.verb("classify", c.Dir)().then(b.verb("analyze", c.Dir)()) }).after(func() error { return b.reset(c) })
}

// checked is stages, and fails unless the figures are those of the peer, which must have had its turn.
func (b *bench) checked(c corpus, duck *peer) job {
	return func() cost {
		took := b.stages(c)()
		took.err = cmp.Or(took.err, duck.check(b.ws.Report(c.Run)))
		return took
	}
}

// importing is the job of importing a path into an empty study. It leaves its result in imported.
func (b *bench) importing(path string, imported *pipeline.Imported) job {
	return job(func() cost {
		took, out := timed(b.command("import", "--json", importedStudy, "all="+path))
		took.err = cmp.Or(took.err, json.Unmarshal(out, imported))
		return took
	}).after(b.clearImports)
}

func (b *bench) clearImports() error {
	_, err := b.searchStudy(importedStudy, 1, eightTags)
	return errors.Join(err, b.forget(importedStudy))
}

func pagesOf(c corpus) string { return c.Path(store.RawDir + "/" + c.Samples[0].Name) }

// languageRows is the headline, and then the easier case: import keeps only the fields that xstudy reads.
func (b *bench) languageRows(main language) error {
	whole, err := b.large(main, 1)
	if err != nil {
		return err
	}
	var imported pipeline.Imported
	if err := b.importing(pagesOf(whole), &imported)().err; err != nil {
		return err
	}
	var slim corpus
	if slim.Run, err = store.Open(imported.Path); err != nil {
		return err
	}
	if slim.study, err = slim.LoadStudy(); err != nil {
		return err
	}
	duck := b.peer(whole)
	took := b.race(duck.job, b.checked(whole, duck), b.checked(slim, duck))
	work := fmt.Sprintf("%s%s posts, mostly `%s`", bothStages, report.Count(whole.posts), main)
	target := limit{times: 1 / 2.5, of: "DuckDB", mib: 200}
	b.judge(fmt.Sprintf("%s, whole pages as collected (%.0f MB)", work, megabytes(pagesOf(whole))), took[1], took[0], target)
	target.of = "DuckDB on the whole pages"
	b.judge(fmt.Sprintf("%s, slimmed by an untimed `import` (%.0f MB)", work, megabytes(pagesOf(slim))), took[2], took[0], target)
	return nil
}

// tenfoldRows runs DuckDB once, only for its figures.
func (b *bench) tenfoldRows() error {
	base, err := b.large(english, 1)
	if err != nil {
		return err
	}
	tenfold, err := b.large(english, 10)
	if err != nil {
		return err
	}
	duck := b.peer(tenfold)
	if err := duck.job().err; err != nil {
		return err
	}
	took := b.race(b.stages(base), b.checked(tenfold, duck))
	b.judge(fmt.Sprintf("%s%s posts, whole pages (%.0f MB)", bothStages, report.Count(tenfold.posts), megabytes(pagesOf(tenfold))),
		took[1], took[0], limit{times: 11, of: fmt.Sprintf("the time for %s", report.Count(base.posts)), mib: 1024})
	return nil
}

const manyKeywords = 5000

func (b *bench) keywordRows() error {
	few, err := b.large(english, 1)
	if err != nil {
		return err
	}
	many, tags := few, manyTags(manyKeywords)
	if many.study, err = b.searchStudy(few.Study, few.Samples[0].Pages, tags); err != nil {
		return err
	}
	took := b.race(b.stages(few), b.stages(many))
	b.judge(fmt.Sprintf("%s%s posts, %s keywords in %d tags", bothStages, report.Count(few.posts), report.Count(manyKeywords), len(tags)),
		took[1], took[0], limit{times: 1.5, of: "the time for 8 tags"})
	return nil
}

func (b *bench) importRows() error {
	c, err := b.large(english, 1)
	if err != nil {
		return err
	}
	lines, linesErr := b.savedPosts(c.posts, jsonLines)
	array, arrayErr := b.savedPosts(c.posts, jsonArray)
	if err := errors.Join(linesErr, arrayErr); err != nil {
		return err
	}
	duck := b.peer(c)
	checked := func(path string) job {
		return func() cost {
			var imported pipeline.Imported
			took := b.importing(path, &imported)()
			if took.err == nil && imported.Posts != duck.found.Posts {
				took.err = fmt.Errorf("xstudy found %d posts, and DuckDB %d", imported.Posts, duck.found.Posts)
			}
			return took
		}
	}
	took := b.race(duck.job, checked(pagesOf(c)), checked(lines), checked(array))
	for i, form := range []string{"pages", "one JSON Lines file", "one array"} {
		b.judge(fmt.Sprintf("`import`, %s posts as %s", report.Count(c.posts), form), took[i+1], took[0], limit{times: 1, of: "DuckDB's whole job"})
	}
	return nil
}

func (b *bench) studyRows() error {
	c, err := b.small()
	if err != nil {
		return err
	}
	duck := b.peer(c)
	took := b.race(duck.job, b.checked(c, duck))
	b.judge(fmt.Sprintf("%sthe %d-post study with its charts", bothStages, c.posts), took[1], took[0], limit{times: 3, of: "DuckDB's time"})
	return nil
}
