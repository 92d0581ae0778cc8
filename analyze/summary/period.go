package summary

import (
	"xstudy/analyze/estimate"
	"xstudy/queries/calendar"
)

// A Measure is a sort of figure that is followed over time.
type Measure string

// The measures, each with what a figure's name then is.
const (
	Posts         Measure = "posts"          // none
	PostsShare    Measure = "volume_share"   // none
	PostsRatio    Measure = "ratio"          // the search that it is divided by
	TagPosts      Measure = "tag_posts"      // a tag
	TagShare      Measure = "tag_share"      // a tag
	GroupShare    Measure = "group_share"    // a tag that has a group
	LanguageShare Measure = "language_share" // a language's code
	Median        Measure = "median"         // likes or views
	Makeup        Measure = "makeup"         // a key of the makeup

	// In these two, each account counts once.
	PerAccountShare  Measure = "per_account_share"  // a tag
	PerAccountMedian Measure = "per_account_median" // likes
)

// A Period is one search's figures for a calendar week or month.
type Period struct {
	By calendar.Unit
	calendar.Window
	// Read counts the days that were read whole.
	Read    int
	Figures []Figure
	// Decisions stands for what the gate held back. It is private, and so is empty in a period that was read back.
	Decisions string
}

// Whole reports whether every day of the period was read.
func (p *Period) Whole() bool { return p.Read == p.Days() }

// A Figure is one row of periods.csv.
type Figure struct {
	Measure  Measure
	Name     string
	Estimate estimate.Estimate
	// Size is a share's effective sample size for comparing periods, allowing for repeat authors and for days that
	// differ. It is not published, and so is 0 in a figure that was read back.
	Size float64
	// Short is how many of the period's Read days the figure lacks, because their pages were gone. It is then never compared.
	Short int
	// Rules is a fingerprint of the query, filters and keywords behind the figure.
	Rules string
}
