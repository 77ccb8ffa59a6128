package gap

import "agent-gateway/domain/portfolio/ledger"

// DaysToPayDividend is the time that a company has to pay a dividend (section 127 of the Companies Act).
const DaysToPayDividend = 30

// dividendRows offers each listed dividend as a row. It asks for the day of payment only where that decides the year.
func (g *Gap) dividendRows() (rows []Row) {
	for _, due := range g.Rows {
		row := rowAbout(due.Security, ledger.Dividend, due.Date)
		row.Account = due.Account
		if due.Date+DaysToPayDividend > due.Date.FinancialYear().End() {
			row.Date = 0
			row.Asks = append(row.Asks, date("paid on or after "+due.Date.String()))
		}
		if due.Amount.IsPos() {
			row.Amount = new(due.Amount)
		} else {
			row.Asks = append(row.Asks, number("amount", "rupees before tax withheld"))
		}
		rows = append(rows, row)
	}
	return rows
}
