package law

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

const baseYear calendar.FinancialYear = 2001

// costInflation is the notified index from baseYear to FY 2024-25, the last year that indexed a security.
var costInflation = []int64{
	100, 105, 109, 113, 117, 122, 129, 137, 148, 167, 184, 200, 220, 240, 254, 264, 272, 280, 289, 301, 317, 331,
	348, 363,
}

// Indexed returns cost raised by the cost inflation index (section 48). The ratio is not rounded.
func Indexed(cost money.Decimal, acquired, sold calendar.FinancialYear) money.Decimal {
	return money.Paise(money.Scale(cost, indexOf(sold), indexOf(acquired)))
}

// indexOf gives a year outside the table the index of the nearest one in it.
func indexOf(year calendar.FinancialYear) money.Decimal {
	sinceBase := max(int(year-baseYear), 0)
	return money.Int(costInflation[min(sinceBase, len(costInflation)-1)])
}
