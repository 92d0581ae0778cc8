package classify

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// designFile is in a run whose label sheet has posts that were drawn from a tag's.
const designFile = "label-draws.json"

// A labelDesign remembers which posts had more than the ordinary chance to be on the label sheet. It is kept apart from
// the sheet, where it could be lost or sway the reader, and stays true when the keywords change.
type labelDesign struct {
	// Languages are those whose posts could be drawn.
	Languages []string    `json:"languages"`
	Pools     []labelPool `json:"pools"`
}

// A labelPool is the posts that had a tag when extra rows were drawn from them.
type labelPool struct {
	Tag string `json:"tag"`
	// Posts are sorted hashes of ids, so that an erased post leaves no id behind.
	Posts []string `json:"posts"`
}

// loadDesign gives an empty design for a sheet of ordinary posts.
func loadDesign(run *store.Run) (*labelDesign, error) {
	design, err := store.ReadJSON[labelDesign](run.Path(designFile))
	if errors.Is(err, fs.ErrNotExist) {
		return &labelDesign{}, nil
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s, which says how the posts were drawn, cannot be read", designFile),
			"restore it, or move the label sheet away and label afresh")
	}
	return design, nil
}

func (d *labelDesign) save(run *store.Run) error {
	if len(d.Pools) == 0 {
		return os.RemoveAll(run.Path(designFile))
	}
	data, err := store.IndentedJSON(d)
	if err != nil {
		return err
	}
	return run.WriteFile(designFile, data)
}

func (d *labelDesign) add(r *Result, tag string, rows []int32) {
	pool := labelPool{Tag: tag}
	for _, row := range rows {
		pool.Posts = append(pool.Posts, r.hashedID(row))
	}
	slices.Sort(pool.Posts)
	if !slices.ContainsFunc(d.Pools, func(p labelPool) bool { return slices.Equal(p.Posts, pool.Posts) }) {
		d.Pools = append(d.Pools, pool)
	}
}

func (r *Result) hashedID(row int32) string {
	sum := sha256.Sum256(fmt.Append(nil, r.ID(row)))
	return hex.EncodeToString(sum[:8])
}

// stratum names the pools that hold a row. It is empty for an ordinary post.
func (d *labelDesign) stratum(r *Result, row int32) string {
	id := r.hashedID(row)
	name := ""
	for i, pool := range d.Pools {
		_, found := slices.BinarySearch(pool.Posts, id)
		if found {
			name += fmt.Sprint(i, " ")
		}
	}
	return name
}

func labelledLanguages(study *queries.Study) []string {
	var languages []string
	for _, tag := range study.Tags {
		languages = append(languages, tag.Language)
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}

// drawable lists the rows of the searches that are in one of the design's languages.
func (r *Result) drawable(design *labelDesign) []int32 {
	anyLanguage := slices.Contains(design.Languages, queries.AnyLanguage)
	var rows []int32
	for i, sample := range r.Table.Samples {
		if r.Samples[i].Kind == queries.Timeline {
			continue
		}
		for _, member := range sample.Members {
			if anyLanguage || slices.Contains(design.Languages, r.Table.Languages[r.Table.Rows[member.Row].Language]) {
				rows = append(rows, member.Row)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// boosted sets each label's Boost. Posts in the same pools had the same chance to be drawn, so the part of them that
// has an answer is their chance to have one, wherever the reader stopped. That part may differ from tag to tag, and a
// row then gets one label for each boost.
func (r *Result) boosted(labels []table.Label, design *labelDesign) []table.Label {
	if len(design.Pools) == 0 {
		return labels
	}
	sizes := map[string]int{}
	for _, row := range r.drawable(design) {
		sizes[design.stratum(r, row)]++
	}
	type column struct {
		stratum string
		tag     int
	}
	answered := map[column]int{}
	for _, label := range labels {
		stratum := design.stratum(r, label.Row)
		for _, tag := range answeredTags(label) {
			answered[column{stratum, tag}]++
		}
	}
	chance := func(c column) float64 { return float64(max(1, answered[c])) / float64(max(1, sizes[c.stratum])) }
	var all []table.Label
	for _, label := range labels {
		stratum := design.stratum(r, label.Row)
		byBoost := map[float64]keyword.Set{}
		for _, tag := range answeredTags(label) {
			boost := chance(column{stratum, tag}) / chance(column{"", tag})
			tags := byBoost[boost]
			tags.Add(tag)
			byBoost[boost] = tags
		}
		for _, boost := range slices.Sorted(maps.Keys(byBoost)) {
			tags := byBoost[boost]
			all = append(all, table.Label{
				Row: label.Row, Yes: tags.Without(label.No), No: tags.Without(label.Yes), Boost: boost,
			})
		}
	}
	return all
}

func answeredTags(label table.Label) []int {
	return slices.AppendSeq(slices.Collect(label.Yes.All()), label.No.All())
}
