package shareholding

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/money"
)

var hundred = money.Int(100)

// PledgeOn returns the pledge, or all encumbrance, on one basis: as filed, or else converted from the other.
func (s Snapshot) PledgeOn(basis PledgeBasis, allEncumbrance bool) *money.Decimal {
	var converted *money.Decimal
	for _, pledge := range s.Pledges {
		switch {
		case pledge.AllEncumbrance != allEncumbrance:
		case pledge.Basis == basis || pledge.Percent.IsZero():
			return &pledge.Percent
		case s.Promoter == nil || s.Promoter.IsZero():
		case pledge.Basis == OfTotalShares && basis == OfPromoterHolding:
			converted = new(money.Min(hundred, money.Scale(pledge.Percent, hundred, *s.Promoter).RoundBank(2)))
		case pledge.Basis == OfPromoterHolding && basis == OfTotalShares:
			converted = new(money.Percent(pledge.Percent, *s.Promoter).RoundBank(2))
		}
	}
	return converted
}

// Pledged returns the one reading that is shown and scored: a share of the promoters' holding, for pledges alone
// where the filing tells them apart, and otherwise for all encumbrance.
func (s Snapshot) Pledged() (Pledge, bool) {
	for _, allEncumbrance := range []bool{false, true} {
		if percent := s.PledgeOn(OfPromoterHolding, allEncumbrance); percent != nil {
			return Pledge{Percent: *percent, Basis: OfPromoterHolding, AllEncumbrance: allEncumbrance}, true
		}
	}
	return Pledge{}, false
}

// History returns one pattern for each date, newest first: the strongest source's latest filing.
func History(snapshots []Snapshot) []Snapshot {
	snapshots = slices.Clone(snapshots)
	slices.SortStableFunc(snapshots, func(a, b Snapshot) int {
		return cmp.Or(
			cmp.Compare(b.PeriodEnd, a.PeriodEnd),
			cmp.Compare(b.Source.Provider.Rank(), a.Source.Provider.Rank()),
			b.Source.PublishedAt.Compare(a.Source.PublishedAt),
		)
	})
	return slices.CompactFunc(snapshots, func(a, b Snapshot) bool { return a.PeriodEnd == b.PeriodEnd })
}
