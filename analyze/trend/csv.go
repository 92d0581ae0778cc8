package trend

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"xstudy/analyze/estimate"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func daysCSV(t *summary.Trend) []byte {
	header := []string{"search", "date", "posts", "how", "read_after_days", "spike", "run", "low", "high"}
	var rows [][]string
	for _, name := range t.Searches {
		for _, day := range t.Series[name] {
			rows = append(rows, []string{
				name, day.Date.String(), report.Cell(day.Posts), string(day.How), report.Cell(day.ReadAfterDays),
				strconv.FormatBool(day.Spike), day.Run, report.Cell(day.Low), report.Cell(day.High),
			})
		}
	}
	return page.CSV(header, rows)
}

var periodsHeader = []string{
	"search", "by", "from", "to", "days", "measure", "name", "value", "low", "high", "withheld", "rules",
}

// The columns of periods.csv.
const (
	searchColumn = iota
	byColumn
	fromColumn
	toColumn
	daysColumn
	measureColumn
	nameColumn
	valueColumn
	lowColumn
	highColumn
	withheldColumn
	rulesColumn
)

// periodsCSV lists the periods in the order in which they end, so that later days change only the end of the file.
func periodsCSV(t *summary.Trend) []byte {
	type entry struct {
		search string
		summary.Period
	}
	var entries []entry
	for _, name := range t.Searches {
		for _, period := range t.Periods[name] {
			entries = append(entries, entry{name, period})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(b.From, a.From))
	})
	var rows [][]string
	for _, e := range entries {
		lead := []string{e.search, string(e.By), e.From.String(), e.To.String()}
		for _, figure := range e.Figures {
			about := []string{strconv.Itoa(e.Read - figure.Short), string(figure.Measure), figure.Name}
			rows = append(rows, slices.Concat(lead, about, report.Cells(figure.Estimate), []string{figure.Rules}))
		}
	}
	return page.CSV(periodsHeader, rows)
}

// readPeriods reads periods.csv back, by search. With an ErrDamaged, it still returns the rows that it understood.
func readPeriods(path string) (map[string][]summary.Period, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	reader.FieldsPerRecord = len(periodsHeader)
	reader.ReuseRecord = true
	periods := map[string][]summary.Period{}
	var damage error
	for line := 1; ; line++ {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) && line > 1 {
			return periods, damage
		}
		if err == nil && line == 1 && slices.Equal(row, periodsHeader) {
			continue
		}
		if err == nil {
			err = addRow(periods, row)
		}
		if err != nil && damage == nil {
			damage = fmt.Errorf("%s is %w: row %d is not as xstudy writes it", path, store.ErrDamaged, line)
		}
	}
}

var errBadRow = errors.New("bad row")

// addRow adds a figure to its search's last period, or starts a new one. A period starts with its posts.
func addRow(periods map[string][]summary.Period, row []string) error {
	// page.CSV guards what a spreadsheet would take for a formula.
	search := strings.TrimPrefix(row[searchColumn], "'")
	figure := summary.Figure{
		Measure: summary.Measure(row[measureColumn]),
		Name:    strings.TrimPrefix(row[nameColumn], "'"),
		Rules:   row[rulesColumn],
	}
	period := summary.Period{By: calendar.Unit(row[byColumn])}
	dateErr := period.From.UnmarshalText([]byte(row[fromColumn]))
	period.Window = period.By.Period(period.From)
	days, daysErr := strconv.Atoi(row[daysColumn])
	value, valueErr := readEstimate(row)
	if errors.Join(dateErr, daysErr, valueErr) != nil || !plainName(search) || !slices.Contains(units, period.By) {
		return errBadRow
	}
	if figure.Measure == summary.Posts && days >= 0 && days <= period.Days() {
		period.Read = days
		periods[search] = append(periods[search], period)
	}
	held := periods[search]
	if len(held) == 0 || keyOf(held[len(held)-1]) != keyOf(period) || days < 0 || days > held[len(held)-1].Read {
		return errBadRow
	}
	last := &held[len(held)-1]
	figure.Estimate = value
	figure.Short = last.Read - days
	last.Figures = append(last.Figures, figure)
	return nil
}

func readEstimate(row []string) (estimate.Estimate, error) {
	// No count comes near this, and it keeps sums and charts finite.
	const largest = 1e15
	if row[withheldColumn] != "" {
		return estimate.Withhold(row[withheldColumn]), nil
	}
	numbers := [3]float64{0, math.NaN(), math.NaN()}
	for i, cell := range row[valueColumn : highColumn+1] {
		if cell == "" && i > 0 {
			continue
		}
		number, err := strconv.ParseFloat(cell, 64)
		if err != nil || !(number >= 0 && number <= largest) {
			return estimate.Estimate{}, errBadRow
		}
		numbers[i] = number
	}
	return estimate.New(numbers[0], numbers[1], numbers[2]), nil
}
