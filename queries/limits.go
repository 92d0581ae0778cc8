package queries

// The limits of a study file. Each lies well above what a study needs, and a file past one is refused.
const (
	MaxFileBytes     = 4 << 20
	MaxNameBytes     = 64
	MaxTextBytes     = 2000 // of a question or a tag's label
	MaxSearches      = 100
	MaxOrganizations = 100
	MaxRatios        = 1000
	MaxEvents        = 1000
	MaxMayName       = 1000
	MaxLabelBytes    = 200 // of an event's label, or a name in may_name
	MaxExcluded      = 10_000
	MaxTags          = 256
	MaxKeywords      = 50_000 // in all lists together: keywords, except and require
	MaxKeywordBytes  = 200
	MaxDays          = 3660
	MaxPages         = 100_000 // of one Latest, Top or timeline chain
	MaxPagesPerDay   = 5000
	MaxSettleHours   = 24 * 365
	MaxUSD           = 1_000_000
	// MaxQueryBytes is the service's limit, time bounds included. It answers a longer query with no posts.
	MaxQueryBytes = 512
	// MaxQueryOperators is about the most that X's search takes, time bounds included.
	MaxQueryOperators = 22
)
