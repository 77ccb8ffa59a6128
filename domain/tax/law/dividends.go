package law

import "agent-gateway/domain/shared/money"

// LargeDividends is the section that limits the exemption while DividendsAreExempt.
const LargeDividends Section = "115BBDA"

var (
	// ExemptDividendLimit is the most of a year's dividends from Indian companies that is exempt.
	ExemptDividendLimit = money.Int(10 * lakh)
	// LargeDividendRate is the percent of tax on the rest.
	LargeDividendRate = money.Int(10)
)
