package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/queries/calendar"
)

// A parsedFlag is a flag with no default, read by a function.
type parsedFlag struct {
	kind  string
	parse func(string) error
}

func (f parsedFlag) Set(text string) error { return f.parse(text) }
func (f parsedFlag) Type() string          { return f.kind }
func (parsedFlag) String() string          { return "" }

func dayFlag(day *calendar.Day) parsedFlag {
	return parsedFlag{"DATE", func(text string) error { return day.UnmarshalText([]byte(text)) }}
}

// daysFlag reads one date, or FROM..TO with both ends included.
func daysFlag(window *calendar.Window) parsedFlag {
	return parsedFlag{"FROM..TO", func(text string) error {
		from, to, isRange := strings.Cut(text, "..")
		if !isRange {
			to = from
		}
		if err := window.From.UnmarshalText([]byte(from)); err != nil {
			return err
		}
		if err := window.To.UnmarshalText([]byte(to)); err != nil {
			return err
		}
		if window.To++; window.Days() < 1 {
			return errors.New("the earlier date goes first")
		}
		return nil
	}}
}

// A count is an integer flag with a least value.
type count struct {
	value *int
	least int
}

func countFlag(value *int, byDefault, least int) count {
	*value = byDefault
	return count{value, least}
}

func (c count) Set(text string) (err error) {
	if *c.value, err = strconv.Atoi(text); err != nil || *c.value < c.least || *c.value > math.MaxInt32 {
		return errors.New("give a whole number of at least " + strconv.Itoa(c.least))
	}
	return nil
}

func (count) Type() string     { return "N" }
func (c count) String() string { return strconv.Itoa(*c.value) }

// addWindowFlags adds the flags that change what a study asks for.
func addWindowFlags(command *cobra.Command, opts *pipeline.CollectOptions) {
	command.Flags().Var(dayFlag(&opts.AsOf), "as-of", "count windows back from this past UTC midnight")
	command.Flags().Var(daysFlag(&opts.Rebuy), "rebuy", "buy these days again, both dates included")
	addRateFlag(command, &opts.Rate)
}

func addRateFlag(command *cobra.Command, rate *float64) {
	command.Flags().Var(parsedFlag{"N", func(text string) (err error) {
		if *rate, err = strconv.ParseFloat(text, 64); err != nil || !(*rate >= 0.001 && *rate <= 1e9) {
			return errors.New("give requests a second, such as 0.2 or 20")
		}
		return nil
	}}, "rate", "requests a second (default: found from the account)")
}

func addCollectFlags(command *cobra.Command, opts *pipeline.CollectOptions) {
	addWindowFlags(command, opts)
	command.Flags().BoolVar(&opts.Fresh, "fresh", false, "start a new run; finished days are still reused")
}
