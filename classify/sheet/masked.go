package sheet

// Masked returns the sheet with its text passed through mask, in the encoding in which it was saved.
// mask must leave separators, quotes and line ends alone.
func Masked(data []byte, mask func(string) string) ([]byte, error) {
	g, err := readGrid(data)
	if err != nil {
		return nil, err
	}
	if masked := mask(string(g.text)); masked != string(g.text) {
		return encodeLike(data, []byte(masked))
	}
	return data, nil
}
