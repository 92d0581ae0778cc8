package verify

import (
	"context"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"xstudy/analyze/memo"
	"xstudy/analyze/summary"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// checkMemo searches a written memo for leaks, and for figures that the run does not give.
func (c *check) checkMemo(ctx context.Context, path string, made *rebuilt) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		c.fail(Failure{Kind: Report, File: path, Cause: "the file is empty", Mend: "write the memo, then check it again"})
	}
	name := filepath.Base(path)
	if err := c.search(ctx, []suspect{{filepath.Dir(path), name}}, made, true); err != nil || made.summary == nil {
		return err
	}
	c.note("this checks that each figure in digits exists in the summary or the study, not what the sentence makes of it")
	known, number := knownOf(made, c.study), 0
	leaks := slices.DeleteFunc(slices.Clone(c.Failures), func(f Failure) bool { return f.Kind != Leak })
	if len(leaks) > 0 {
		// The name may be the leak.
		path = leaks[0].File
	}
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".html" || extension == ".htm" {
		text = withoutMarkup(text)
		c.note("the figures in a page's charts are not checked")
	}
	for line := range strings.Lines(text) {
		number++
		missing := strings.Join(known.missing(line), "; ")
		if missing == "" {
			continue
		}
		if c.counts[Leak] > len(leaks) || slices.ContainsFunc(leaks, func(f Failure) bool { return f.Line == number }) {
			missing = "a number that may be part of a leak"
		}
		c.fail(Failure{Kind: Figure, File: path, Line: number, Cause: "not in the summary or the study: " + missing,
			Mend: "copy each figure from memo.md or summary.json with its unit, or leave it out"})
	}
	return nil
}

// known is the figures that a memo may give.
type known struct {
	// values may be rounded further. Those in written are rounded already.
	values, written map[unit][]float64
	// dates holds each day as "2006-01-02", "2006-01" and "01-02".
	dates map[string]bool
}

func knownOf(made *rebuilt, study *queries.Study) *known {
	k := &known{map[unit][]float64{}, map[unit][]float64{}, map[string]bool{}}
	k.gather(reflect.ValueOf(made.summary), plain)
	k.gather(reflect.ValueOf(study), plain)
	k.values[dollars] = append(k.values[dollars], study.Prices.USD(study.Budget), study.Prices.USD(study.MonthlyBudget), study.Prices.USD(study.Prices.Page(1)))
	// The summary's keys hold these: p50, p90, p99, last_35_days and usd_per_1000_unique_posts.
	k.written[plain] = append(k.written[plain], 50, 90, 99, 35, 1000)
	for line := range strings.Lines(string(made.files[memo.File]) + subjectOf(made.summary)) {
		for _, f := range figuresIn(withoutDates(readable(line), func(_, date string) { k.dates[date] = true })) {
			k.written[f.unit] = append(k.written[f.unit], f.value)
		}
	}
	for _, lists := range []map[unit][]float64{k.values, k.written} {
		for _, list := range lists {
			slices.Sort(list)
		}
	}
	return k
}

// gather walks the summary or the study. A number takes its unit from the type or the field that holds it.
func (k *known) gather(v reflect.Value, u unit) {
	switch value := v.Interface().(type) {
	case time.Time:
		k.addDate(value)
		return
	case calendar.Day:
		if value != 0 {
			k.addDate(value.Time())
		}
		return
	case []byte, []string:
		return
	case summary.Share:
		u = fraction
	case queries.TokenPrice:
		u = dollars
	case summary.Number:
		if !value.Known() {
			return
		}
	}
	switch v.Kind() {
	case reflect.Int, reflect.Int64:
		k.values[plain] = append(k.values[plain], float64(v.Int()))
	case reflect.Float64:
		k.values[u] = append(k.values[u], v.Float())
	case reflect.Pointer:
		if !v.IsNil() {
			k.gather(v.Elem(), u)
		}
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			k.gather(item, u)
		}
	case reflect.Struct:
		if e, ok := v.Interface().(interface{ Known() bool }); ok && !e.Known() {
			return
		}
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				k.gather(v.Field(i), unitOf(field.Name, u))
			}
		}
	}
}

func unitOf(field string, outer unit) unit {
	switch field {
	case "VolumeShare", "Precision", "Recall", "Corrected", "Confidence":
		return fraction
	case "Ratio", "SpanRatio":
		return multiple
	}
	if strings.Contains(field, "USD") {
		return dollars
	}
	return outer
}

func (k *known) addDate(t time.Time) {
	for _, layout := range []string{time.DateOnly, "2006-01", "01-02"} {
		k.dates[t.UTC().Format(layout)] = true
	}
	k.written[plain] = append(k.written[plain], float64(t.UTC().Year()))
}

// missing lists the first few of a line's figures that are not known.
func (k *known) missing(line string) (missing []string) {
	rest := withoutDates(readable(line), func(text, date string) {
		if !k.dates[date] {
			missing = append(missing, text)
		}
	})
	for _, f := range figuresIn(rest) {
		if !k.has(f) {
			missing = append(missing, quotable(f.text))
		}
	}
	return missing[:min(len(missing), 8)]
}

func (k *known) has(f figure) bool {
	units := []unit{f.unit}
	if f.unit == plain {
		// A ratio needs no sign, and neither does a share or a price that is given to hundredths or finer.
		if units = append(units, multiple); f.step < 0.011 {
			units = append(units, fraction, dollars)
		}
	}
	return slices.ContainsFunc(units, func(u unit) bool {
		return slices.ContainsFunc(nearest(k.values[u], f.value), f.rounds) ||
			slices.ContainsFunc(nearest(k.written[u], f.value), func(v float64) bool { return math.Abs(v-f.value) < 1e-9 })
	})
}

// nearest returns the values on either side of one.
func nearest(sorted []float64, value float64) []float64 {
	at, _ := slices.BinarySearch(sorted, value)
	return sorted[max(0, at-1):min(len(sorted), at+1)]
}
