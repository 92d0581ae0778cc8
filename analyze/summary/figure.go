package summary

import (
	"bytes"
	"encoding/json/v2"

	"xstudy/analyze/estimate"
)

// A Share is a part of a sample, from 0 to 1. In a sampled window the value is weighted and the counts are not.
type Share struct {
	estimate.Estimate
	Count int `json:"count"`
	// Of is 0 where the counts are left out, because they would reveal a withheld figure.
	Of int `json:"of"`
}

// NoShare gives a reason instead of a share.
func NoShare(reason string) Share { return Share{Estimate: estimate.Withhold(reason)} }

// MarshalJSON writes the counts only where they may be shown.
func (s Share) MarshalJSON() ([]byte, error) {
	if s.Of == 0 || !s.Known() {
		return s.Estimate.MarshalJSON()
	}
	return json.Marshal(struct {
		Value float64  `json:"value"`
		Low   *float64 `json:"low"`
		High  *float64 `json:"high"`
		Count int      `json:"count"`
		Of    int      `json:"of"`
	}{s.Value, s.Low, s.High, s.Count, s.Of})
}

// A Number is a figure with no interval, or the reason that there is none. It is stored as a bare number.
type Number struct {
	Value    float64 `json:"-"`
	Withheld string  `json:"withheld"`
}

// NewNumber rounds a figure for storing.
func NewNumber(value float64) Number { return Number{Value: estimate.Round(value)} }

// Known reports whether there is a figure.
func (n Number) Known() bool { return n.Withheld == "" }

type withheldNumber Number

// MarshalJSON writes a number, or an object that gives the reason.
func (n Number) MarshalJSON() ([]byte, error) {
	if n.Known() {
		return json.Marshal(n.Value)
	}
	return json.Marshal(withheldNumber(n))
}

// UnmarshalJSON reads either form.
func (n *Number) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*withheldNumber)(n))
	}
	return json.Unmarshal(data, &n.Value)
}

// UnmarshalJSON reads either form.
func (s *Share) UnmarshalJSON(data []byte) error {
	var counts struct {
		Count int `json:"count"`
		Of    int `json:"of"`
	}
	if err := json.Unmarshal(data, &counts); err != nil {
		return err
	}
	s.Count, s.Of = counts.Count, counts.Of
	return json.Unmarshal(data, &s.Estimate)
}
