package store

// A Stop is the reason that a sample, or a day of one, ended.
type Stop string

// Stops of a sample that has all that was asked for.
const (
	PageLimit Stop = "page_limit"
	PostLimit Stop = "post_limit"
	End       Stop = "end"
	DaysRead  Stop = "days_read"
	Imported  Stop = "imported"
)

// Stops after which the same run can go on.
const (
	Interrupted Stop = "interrupted"
	Outage      Stop = "outage"
	NoCredits   Stop = "no_credits"
	KeyRefused  Stop = "key_refused"
	Redirected  Stop = "redirected"
)

// Stops that leave a run partial.
const (
	Budget           Stop = "budget"
	MonthlyBudget    Stop = "monthly_budget"
	Ceiling          Stop = "server_ceiling"
	Stalled          Stop = "stalled"
	Rejected         Stop = "rejected"
	ShapeChanged     Stop = "shape_changed"
	EmptyDay         Stop = "empty_day"
	UnknownAccount   Stop = "unknown_account"
	SuspendedAccount Stop = "suspended_account"
	ProtectedAccount Stop = "protected_account"
	EmptyTimeline    Stop = "empty_timeline"
)

// Whole reports whether the sample has all that was asked for.
func (s Stop) Whole() bool {
	return s == PageLimit || s == PostLimit || s == End || s == DaysRead || s == Imported
}

// Resumable reports whether the cause may pass by itself, so that the same run should go on later.
func (s Stop) Resumable() bool {
	return s == Interrupted || s == Outage || s == NoCredits || s == KeyRefused || s == Redirected
}

// OverBudget reports whether a cap on spending ended the sample.
func (s Stop) OverBudget() bool { return s == Budget || s == MonthlyBudget || s == Ceiling }

const rerun = "repeat the command to go on; saved pages are not bought again"

var stopWords = map[Stop]struct{ reason, mend string }{
	PageLimit:        {"it reached its page limit", ""},
	PostLimit:        {"it reached the number of posts asked for", ""},
	End:              {"the service had no more posts", ""},
	DaysRead:         {"every day of its window was read", ""},
	Imported:         {"it was imported from saved files", ""},
	Interrupted:      {"the run was interrupted", rerun},
	Outage:           {"the service kept failing", rerun},
	NoCredits:        {"the account ran out of credits", "top up the account, then " + rerun},
	KeyRefused:       {"the service refused the API key", "set TWITTERAPI_IO_API_KEY to the key on your twitterapi.io dashboard"},
	Redirected:       {"the server answered with a redirect, which is never followed", "check --base-url or XSTUDY_BASE_URL"},
	Budget:           {"the run's budget was spent", "raise budget_usd, then " + rerun},
	MonthlyBudget:    {"the month's budget was spent", "raise monthly_budget_usd, then " + rerun},
	Ceiling:          {"the MCP server's ceiling on spend was reached", "ask the user to restart the server with a higher --max-usd"},
	Stalled:          {"the service stalled, repeating pages or sending empty ones", "run the study again later"},
	Rejected:         {"the service rejected the request", "check the query in the study file"},
	ShapeChanged:     {"the service's answers changed shape", "look at the rejected page in the run's raw folder, and upgrade xstudy"},
	EmptyDay:         {"a day came back empty among busy ones, which looks like an outage", "the next run asks for it again, and --fresh starts one now; if it was really silent, --rebuy with its date accepts the zero"},
	UnknownAccount:   {"the account is unknown", "check the handle in the study file"},
	SuspendedAccount: {"the account is suspended", "remove it from the study file"},
	ProtectedAccount: {"the account is protected", "remove it from the study file"},
	EmptyTimeline:    {"the account exists, but the service returned none of its posts", "run the study again later"},
}

// Reason completes the sentence "the sample stopped because".
func (s Stop) Reason() string { return stopWords[s].reason }

// Mend says what a user can do about it, or is empty for a whole sample.
func (s Stop) Mend() string { return stopWords[s].mend }
