// Package money holds the service's unit of money, and the wording of dollars.
package money

import "fmt"

// Credits are the service's unit of money.
type Credits int64

// Dollars words an amount, with more places for less than a dime.
func Dollars(usd float64) string {
	if usd > 0 && usd < 0.1 {
		return fmt.Sprintf("$%.4f", usd)
	}
	return fmt.Sprintf("$%.2f", usd)
}
