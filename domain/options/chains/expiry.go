package chains

import (
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Expiry is what an exchange has published of one underlying's expiry day.
type Expiry struct {
	Underlying string
	Date       calendar.Date
	// Monthly is true of the day that the month's symbols stand for.
	Monthly bool
	// ListedOn is the date of the latest file that showed it.
	ListedOn calendar.Date
	// Final is known from the file of the day itself.
	Final *Final
}

// Final is how an expiry settled. Its JSON form is stored.
type Final struct {
	// Price is the underlying's.
	Price money.Decimal `json:"price"`
	// Strikes are those that were listed. Any other was changed by a corporate action, so Price does not settle it.
	Strikes []money.Decimal `json:"strikes"`
	// InShares is true of stock contracts, which settle by delivery.
	InShares bool   `json:"in_shares,omitempty"`
	Source   string `json:"source"`
}

// Expiries are the published expiries, by underlying.
type Expiries map[string][]Expiry

// Final returns how the contract settled, or nil.
func (x Expiries) Final(c options.Contract) *Final {
	for _, e := range x[c.Underlying] {
		if e.Date == c.Expiry && e.Final != nil &&
			(c.Kind == options.Future || slices.ContainsFunc(e.Final.Strikes, c.Strike.Equal)) {
			return e.Final
		}
	}
	return nil
}

// MonthlyDay returns the day last listed for that month's symbols, or zero.
func (x Expiries) MonthlyDay(underlying string, month calendar.Date) calendar.Date {
	var latest Expiry
	for _, e := range x[underlying] {
		if e.Monthly && options.MonthOf(e.Date) == month && e.ListedOn > latest.ListedOn {
			latest = e
		}
	}
	return latest.Date
}
