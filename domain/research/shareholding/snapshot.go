// Package shareholding holds who owns an Indian company. Insider, fund or institutional totals
// never stand in for a promoter, FII or DII figure.
package shareholding

import (
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// PledgeBasis says what a pledge is a percentage of.
type PledgeBasis string

// The bases.
const (
	OfPromoterHolding PledgeBasis = "PERCENT_OF_PROMOTER_HOLDING"
	OfTotalShares     PledgeBasis = "PERCENT_OF_TOTAL_SHARES"
	OtherBasis        PledgeBasis = "OTHER_EXPLICIT_SOURCE_BASIS"
)

// Pledge is one reading of the promoters' pledged shares.
type Pledge struct {
	Percent money.Decimal `json:"percent"`
	Basis   PledgeBasis   `json:"basis"`
	// AllEncumbrance says that the figure also counts non-disposal undertakings and other encumbrances.
	AllEncumbrance bool `json:"allEncumbrance"`
}

// Snapshot is one shareholding pattern. Figures are percentages of all shares, from 0 to 100; nil is unknown.
type Snapshot struct {
	PeriodEnd calendar.Date
	Promoter  *money.Decimal
	// FPI is foreign portfolio investors. ForeignInstitutions adds direct investment and depositories.
	FPI, ForeignInstitutions *money.Decimal
	DII                      *money.Decimal
	MutualFunds, Insurance   *money.Decimal
	Government, PublicRetail *money.Decimal
	// Pledges holds every reading that the filing gives: up to two bases,
	// each for pledges alone and for all encumbrance.
	Pledges []Pledge
	Source  source.Provenance
}

// AtQuarterEnd tells a regular pattern from one filed after an allotment.
func (s Snapshot) AtQuarterEnd() bool {
	_, month, day := s.PeriodEnd.AddDays(1).Time().Date()
	return day == 1 && month%3 == time.January
}

// Exact reports whether the snapshot has all that an unofficial source needs to stand in for a filing.
func (s Snapshot) Exact() bool {
	return s.AtQuarterEnd() && s.Promoter != nil && s.FPI != nil && s.DII != nil && len(s.Pledges) > 0 &&
		s.Pledges[0].Basis != ""
}
