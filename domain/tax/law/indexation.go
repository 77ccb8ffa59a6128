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
	index := func(year calendar.FinancialYear) money.Decimal {
		return money.Int(costInflation[min(max(int(year-baseYear), 0), len(costInflation)-1)])
	}
	return money.Paise(money.Scale(cost, index(sold), index(acquired)))
}
