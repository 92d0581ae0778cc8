package queries

// The limits of a study file. Each lies well above what a study needs, and a file past one is refused.
const (
	MaxFileBytes     = 4 << 20
	MaxNameBytes     = 64
	MaxTextBytes     = 2000 // of a question or a label
	MaxSearches      = 100
	MaxOrganizations = 100
	MaxRatios        = 1000
	MaxExcluded      = 10_000
	MaxTags          = 256
	MaxKeywords      = 50_000 // in all tags together, except phrases included
	MaxKeywordBytes  = 200
	MaxDays          = 3660
	MaxPages         = 100_000 // of one Latest, Top or timeline chain
	MaxPagesPerDay   = 5000
	MaxSettleHours   = 24 * 365
	MaxUSD           = 1_000_000
	// MaxQueryBytes is the service's limit, time bounds included. It answers a longer query with no posts.
	MaxQueryBytes = 512
)
