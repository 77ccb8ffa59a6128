package taxes

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

// YearProfile is a profile with its year.
type YearProfile struct {
	FinancialYear calendar.FinancialYear `json:"financial_year"`
	tax.Profile
}

// Profiles lists a taxpayer's, oldest first.
func (a *Advisor) Profiles(ctx context.Context, user access.User, taxpayer string) ([]YearProfile, error) {
	taxpayer = cmp.Or(taxpayer, ledger.Self)
	if _, _, err := a.books.Select(ctx, user, ledgers.Filter{Taxpayer: taxpayer}); err != nil {
		return nil, err
	}
	profiles, err := a.profiles.TaxProfiles(ctx, user.ID, taxpayer)
	listed := []YearProfile{}
	for _, year := range slices.Sorted(maps.Keys(profiles)) {
		listed = append(listed, YearProfile{year, profiles[year]})
	}
	return listed, err
}

// ChangeProfile stores what change makes of a year's profile, if that can be true. A zero profile is removed.
func (a *Advisor) ChangeProfile(
	ctx context.Context, user access.User, taxpayer string, year calendar.FinancialYear, change func(*tax.Profile),
) (changed tax.Profile, err error) {
	if year < law.FirstYear-law.LossYears {
		return changed, fault.New(fault.Invalid, "a loss from before FY %s had lapsed by FY %s",
			law.FirstYear-law.LossYears, law.FirstYear)
	}
	taxpayer = cmp.Or(taxpayer, ledger.Self)
	if _, _, err := a.books.Select(ctx, user, ledgers.Filter{Taxpayer: taxpayer}); err != nil {
		return changed, err
	}
	err = a.profiles.ChangeTaxProfile(ctx, user.ID, taxpayer, year, func(p *tax.Profile) error {
		change(p)
		changed = *p
		return p.Check(year)
	})
	return changed, err
}
