package sheet

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// Without returns the sheet without the rows of the posts that drop names, and how many rows went. All else stays as
// it was saved. A post's row that has lost its key is an error, because it may be one that has to go.
func Without(data []byte, drop func(id uint64) bool) (out []byte, dropped int, err error) {
	g, err := readGrid(data)
	if err != nil {
		return nil, 0, err
	}
	kept := 0
	for _, r := range g.rows {
		id, ok := g.id(r)
		if !ok && !g.isHeader(r) && r.cell(g.texts) != "" {
			return nil, 0, g.damagedKey(r)
		}
		if ok && drop(id) {
			out = append(out, g.text[kept:r.start]...)
			kept = r.end
			dropped++
		}
	}
	if dropped == 0 {
		return data, 0, nil
	}
	out, err = encodeLike(data, append(out, g.text[kept:]...))
	return out, dropped, err
}

// Masked returns the sheet with its text passed through mask, in the encoding in which it was saved.
// mask must leave separators, quotes and line ends alone.
func Masked(data []byte, mask func(string) string) ([]byte, error) {
	g, err := readGrid(data)
	if err != nil {
		return nil, err
	}
	masked := mask(string(g.text))
	if masked == string(g.text) {
		return data, nil
	}
	return encodeLike(data, []byte(masked))
}

// encodeLike gives text the byte order mark, and with it the encoding, of the original.
func encodeLike(original, text []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(original, []byte(utf8BOM)):
		return append([]byte(utf8BOM), text...), nil
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	}
	return text, nil
}
