// Package disclose is the only code that decides what may be published.
//
// A count of posts describes the people who wrote them, so it is shown only if they are none or many. The same goes
// for a count that a reader could work out by subtracting nested ones that are shown.
package disclose
