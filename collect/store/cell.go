package store

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"xstudy/queries/calendar"
)

// MaxCells is the most cells that a day may have.
const MaxCells = math.MaxUint16

// A Cell is a stretch of a sampled day that was read in full.
type Cell struct {
	// From is in seconds after the day's start.
	From, Seconds int64
	// Weight is how many of the day's posts each post in the cell stands for.
	Weight float64
	// Depth is 0 for a cell of the day itself. Where a cell was too full to finish, it holds only the part that was
	// read, which may be none, and the sample of its rest follows it, one deeper.
	Depth int
}

// Cells are a day's cells, newest first.
//
// They are stored as one line of words. "3600+900*7.5" is the quarter of an hour from 01:00 with a weight of 7.5, and
// each ">" before a word is one level of depth.
type Cells []Cell

// MarshalText gives the stored form.
func (cs Cells) MarshalText() ([]byte, error) {
	words := make([]string, len(cs))
	for i, c := range cs {
		words[i] = strings.Repeat(">", c.Depth) + fmt.Sprintf("%d+%d*%g", c.From, c.Seconds, c.Weight)
	}
	return []byte(strings.Join(words, " ")), nil
}

// UnmarshalText reads the stored form.
func (cs *Cells) UnmarshalText(text []byte) error {
	*cs = nil
	deepest := 0
	for word := range strings.FieldsSeq(string(text)) {
		c, err := parseCell(word)
		if err != nil || !c.valid() || c.Depth > deepest || len(*cs) == MaxCells {
			return fmt.Errorf("%q is not a cell of a day", word)
		}
		deepest = c.Depth + 1
		*cs = append(*cs, c)
	}
	return nil
}

func parseCell(word string) (Cell, error) {
	numbers := strings.TrimLeft(word, ">")
	fromText, rest, _ := strings.Cut(numbers, "+")
	secondsText, weightText, _ := strings.Cut(rest, "*")
	from, badFrom := strconv.ParseInt(fromText, 10, 64)
	seconds, badSeconds := strconv.ParseInt(secondsText, 10, 64)
	weight, badWeight := strconv.ParseFloat(weightText, 64)
	cell := Cell{From: from, Seconds: seconds, Weight: weight, Depth: len(word) - len(numbers)}
	return cell, cmp.Or(badFrom, badSeconds, badWeight)
}

func (c Cell) valid() bool {
	inDay := c.From >= 0 && c.Seconds >= 0 && c.Seconds <= calendar.DaySeconds-c.From
	return inDay && c.Weight >= 1 && !math.IsInf(c.Weight, 1)
}

func (cs Cells) locate(second int64) (cell int, weight float64) {
	for i, c := range cs {
		if second >= c.From && second < c.From+c.Seconds {
			return i, c.Weight
		}
	}
	return 0, 0
}

// estimate gives the total of the stretch that the cells were drawn from, and its variance. outer is the weight of
// that stretch itself.
func (cs Cells) estimate(sums []float64, outer float64) (total, variance float64) {
	var weights, totals []float64
	for i := 0; i < len(cs); {
		end := i + 1
		for end < len(cs) && cs[end].Depth > cs[i].Depth {
			end++
		}
		weight := cs[i].Weight / outer
		rest, restVariance := cs[i+1:end].estimate(sums[i+1:end], cs[i].Weight)
		weights = append(weights, weight)
		totals = append(totals, sums[i]+rest)
		variance += weight * restVariance
		i = end
	}
	observed, least := 0.0, 0.0
	for i, weight := range weights {
		total += weight * totals[i]
		observed += weight * (weight - 1) * spreadAt(totals, i)
		least += chanceVariance(weight, totals[i])
	}
	return total, variance + max(observed, least)
}

// spreadAt estimates the variance between values from how one differs from its two neighbours, in a ring. A value
// with no neighbour is compared with nothing at all.
func spreadAt(values []float64, i int) float64 {
	n := len(values)
	if n == 1 {
		return values[0] * values[0]
	}
	before := values[i] - values[(i+n-1)%n]
	after := values[i] - values[(i+1)%n]
	return (before*before + after*after) / 4
}

// chanceVariance is what a cell adds to the variance if posts come at random. It is the least that is claimed, since
// a few cells can agree by luck.
func chanceVariance(weight, sum float64) float64 {
	return weight * (weight - 1) * min(math.Abs(sum), sum*sum)
}
