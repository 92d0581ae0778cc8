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
	WrongPath   Stop = "wrong_path"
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
	NoProfile        Stop = "no_profile"
)

// Whole reports whether the sample has all that was asked for.
func (s Stop) Whole() bool {
	return s == PageLimit || s == PostLimit || s == End || s == DaysRead || s == Imported
}

// Resumable reports whether the cause may pass by itself, so that the same run should go on later.
func (s Stop) Resumable() bool {
	return s == Interrupted || s == Outage || s == NoCredits || s == KeyRefused || s == Redirected || s == WrongPath
}

// OverBudget reports whether a cap on spending ended the sample.
func (s Stop) OverBudget() bool { return s == Budget || s == MonthlyBudget || s == Ceiling }

const rerun = "repeat the command to go on; saved pages are not bought again"

var reasons = map[Stop]string{
	PageLimit:        "it reached its page limit",
	PostLimit:        "it reached the number of posts asked for",
	End:              "the service had no more posts",
	DaysRead:         "every day of its window was read",
	Imported:         "it was imported from saved files",
	Interrupted:      "the run was interrupted",
	Outage:           "the service kept failing",
	NoCredits:        "the account ran out of credits",
	KeyRefused:       "the service refused the API key",
	Redirected:       "the server answered with a redirect, which is never followed",
	WrongPath:        "the server has no such path",
	Budget:           "the run's budget was spent",
	MonthlyBudget:    "the month's budget was spent",
	Ceiling:          "the MCP server's ceiling on spend was reached",
	Stalled:          "the service stalled, repeating pages or sending empty ones",
	Rejected:         "the service rejected the request",
	ShapeChanged:     "the service's answers changed shape",
	EmptyDay:         "a day that should have had posts came back empty, which looks like an outage",
	UnknownAccount:   "the account is unknown",
	SuspendedAccount: "the account is suspended",
	ProtectedAccount: "the account is protected",
	EmptyTimeline:    "the account exists, but the service returned none of its posts",
	NoProfile:        "the service returned neither the account's posts nor its profile",
}

var mends = map[Stop]string{
	Interrupted:   rerun,
	Outage:        rerun,
	NoCredits:     "top up the account, then " + rerun,
	KeyRefused:    "set TWITTERAPI_IO_API_KEY to the key on your twitterapi.io dashboard",
	Redirected:    "check --base-url or XSTUDY_BASE_URL",
	WrongPath:     "check --base-url or XSTUDY_BASE_URL, which should end before /twitter",
	Budget:        "raise budget_usd, then " + rerun,
	MonthlyBudget: "raise monthly_budget_usd, then " + rerun,
	Ceiling:       "ask the user to restart the server with a higher --max-usd",
	Stalled:       "run the study again later",
	Rejected:      "check the query in the study file",
	ShapeChanged:  "look at the rejected page in the run's raw folder, and upgrade xstudy",
	EmptyDay: "the next run asks for it again, and --fresh starts one now; " +
		"if it was really silent, --rebuy with its date accepts the zero",
	UnknownAccount:   "check the handle in the study file",
	SuspendedAccount: "remove it from the study file",
	ProtectedAccount: "remove it from the study file",
	EmptyTimeline:    "run the study again later",
	NoProfile:        "run the study again later",
}

// Reason completes the sentence "the sample stopped because".
func (s Stop) Reason() string { return reasons[s] }

// Mend says what a user can do about it, or is empty for a whole sample.
func (s Stop) Mend() string { return mends[s] }
