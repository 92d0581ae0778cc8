package sample

import (
	"iter"
	"math"
	"slices"

	"xstudy/collect/store"
)

// A span is a stretch of time in Unix seconds, without its end.
type span struct{ from, until int64 }

func (s span) seconds() float64 { return float64(s.until - s.from) }

// part is the ith of n equal parts, newest first.
func (s span) part(i, n int) span {
	length := s.until - s.from
	return span{s.until - int64(i+1)*length/int64(n), s.until - int64(i)*length/int64(n)}
}

// A cell is a stretch of a day that is read with its own time bounds. A slice is a cell that is part of a count.
type cell struct {
	span
	// place is where the cell's next request stands in the work.
	place store.Place
	chain *chain
	// weight is how many of the day's posts each of the cell's stands for.
	weight float64
	// expected is how many posts it was thought to hold.
	expected float64
	// slice marks a part of a count, and drawn a cell that was chosen by chance.
	slice, drawn bool
	// turn orders the cells that wait, so that those read first are spread over the day.
	turn float64
	// closed is set once the cell asks for nothing more, although its chain has not ended.
	closed bool
	// rest stands for the older part of a closed cell, and read is the newer part. Without it, read is the whole cell.
	rest []*cell
	read span
}

func (c *cell) open() bool { return !c.closed && c.chain.stop == "" }

// waiting reports whether nothing has been asked about the cell yet.
func (c *cell) waiting() bool { return c.open() && c.place.Step == 0 && c.chain.posts() == 0 }

// unread is the part of an open cell that may hold posts not yet seen. That includes the second of its oldest post.
func (c *cell) unread() span {
	return span{c.from, max(c.from, min(c.until, c.chain.oldest()+1))}
}

// handOver closes the cell, and leaves one part of it to other cells.
func (c *cell) handOver(part span, rest []*cell) {
	c.closed = true
	c.read = span{part.until, c.until}
	c.rest = rest
}

// evidence is how many posts the cell's own pages showed, and over how many seconds.
func (c *cell) evidence() (posts, seconds float64) {
	switch {
	case c.chain.stop == store.End || c.closed && c.rest == nil:
		return float64(c.chain.posts()), c.seconds()
	case c.chain.posts() == 0:
		return 0, 0
	}
	// The post that ends a reading is not counted, or the pace would be too high.
	return float64(c.chain.posts() - 1), float64(c.chain.until-c.chain.oldest()) - 0.5
}

// pace is the posts a second that some cells' pages show together. A burst covers little time, so it counts for little.
func pace(cells ...*cell) float64 {
	allPosts, allSeconds := 0.0, 0.0
	for _, c := range cells {
		posts, seconds := c.evidence()
		allPosts += posts
		allSeconds += seconds
	}
	return allPosts / max(0.5, allSeconds)
}

// all yields the cells and those below them, newest first.
func all(cells []*cell) iter.Seq[*cell] {
	return func(yield func(*cell) bool) {
		for _, c := range cells {
			if !yield(c) {
				return
			}
			for below := range all(c.rest) {
				if !yield(below) {
					return
				}
			}
		}
	}
}

// filter lists the cells that pass.
func filter(cells iter.Seq[*cell], pass func(*cell) bool) []*cell {
	return slices.DeleteFunc(slices.Collect(cells), func(c *cell) bool { return !pass(c) })
}

// list gives finished cells their stored form. start is the day's, and hasPosts tells whether a span holds any.
func list(cells []*cell, start int64, depth int, hasPosts func(span) bool) store.Cells {
	var listed store.Cells
	for _, c := range cells {
		read, rest := c.read, c.rest
		if rest == nil || len(rest) == 1 && rest[0].chain == c.chain && !hasPosts(rest[0].span) {
			// A short page that was followed and proved to be the last leaves nothing to weigh apart.
			read, rest = c.span, nil
		}
		weight := math.Round(c.weight*1e4) / 1e4
		listed = append(listed, store.Cell{
			From: read.from - start, Seconds: read.until - read.from, Weight: weight, Depth: depth,
		})
		listed = append(listed, list(rest, start, depth+1, hasPosts)...)
	}
	return listed
}
