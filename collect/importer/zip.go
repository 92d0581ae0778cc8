package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"xstudy/collect/importer/record"
	"xstudy/queries/hint"
)

// A packed file may expand to maxExpansion times its size, or to freeExpansion bytes if that is more.
// Posts pack to about a tenth.
const (
	maxExpansion  = 100
	freeExpansion = 64 << 20
)

// checkExpansion refuses a file by the size that it declares. The readers fail on a member that is larger than that.
func checkExpansion(packed int64, expanded float64) error {
	if expanded <= max(freeExpansion, maxExpansion*float64(packed)) {
		return nil
	}
	return hint.With(fmt.Errorf("%w: it expands to more than %d times its size", record.ErrLimit, maxExpansion),
		"if it is the file you meant, unpack it or save it as CSV, and import that")
}

func isZip(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

// readZip reads an archive as a folder, or hands a workbook on.
func readZip(r *reader, f file, c *content) error {
	whole, err := c.whole()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return refusal("a damaged zip archive or workbook", "copy or download it again")
	}
	var names []string
	var expanded float64
	for _, member := range archive.File {
		expanded += float64(member.UncompressedSize64)
		names = append(names, strings.ReplaceAll(member.Name, `\`, "/"))
	}
	if err := checkExpansion(whole.Size(), expanded); err != nil {
		return err
	}
	switch {
	case slices.Contains(names, "xl/workbook.xml"):
		return readWorkbook(r, f, whole)
	case slices.Contains(names, "[Content_Types].xml"), slices.Contains(names, "mimetype"):
		return refusal("a document that is no .xlsx workbook", "save its table as .xlsx or CSV")
	case f.packed:
		return refusal("a zip archive inside another", "unpack the outer one")
	}
	slices.Sort(names)
	before := len(r.outcomes)
	for _, name := range slices.Compact(names) {
		isHidden := strings.HasPrefix(name, "__MACOSX/") || strings.Contains("/"+path.Clean(name), "/.")
		if !isHidden && !strings.HasSuffix(name, "/") && r.ctx.Err() == nil {
			r.read(file{
				folder: archive, name: path.Clean(name), place: f.place + "/" + name,
				expected: looksLikeData(name), packed: true,
			})
		}
	}
	if len(r.outcomes) == before {
		r.outcomes = append(r.outcomes, outcome{file: f})
	}
	return nil
}
