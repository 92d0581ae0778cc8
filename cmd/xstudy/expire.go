package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"time"

	"xstudy/analyze/report"
)

// ageForm has no months or minutes, since one m could be either.
var ageForm = regexp.MustCompile(`^([1-9]\d{0,3})([dw])$`)

func ageFlag(age *time.Duration) parsedFlag {
	return parsedFlag{"AGE", func(text string) error {
		parts := ageForm.FindStringSubmatch(text)
		if parts == nil {
			return errors.New("give 1 to 9999 days or weeks, such as 90d or 12w")
		}
		days, _ := strconv.Atoi(parts[1])
		if parts[2] == "w" {
			days *= 7
		}
		*age = time.Duration(days) * 24 * time.Hour
		return nil
	}}
}

// expire is forget --older-than.
func (a *app) expire(ctx context.Context, study string, opts forgetOptions) error {
	expired, err := a.pipeline().Expire(ctx, study, opts.age, opts.yes)
	if err != nil {
		return err
	}
	deleted := "deleted"
	if !opts.yes {
		deleted = "would delete"
	}
	err = show(a, expired, func(out io.Writer) {
		for _, run := range expired.Runs {
			note := "its report stays"
			if run.NeedsReport {
				note = "its report is written first"
			}
			fmt.Fprintf(out, "%s\t%s\n", run.Run, note)
		}
		fmt.Fprintf(out, "%s %s, leaving %d\n", deleted, report.Plural(len(expired.Runs), "run folder"), expired.Kept)
	})
	if err != nil {
		return err
	}
	return a.endForget(expired.Status, expired.OutOfReach, expired.Problems)
}
