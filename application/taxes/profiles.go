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
	if err := a.checkTaxpayer(ctx, user, taxpayer); err != nil {
		return nil, err
	}
	profiles, err := a.profiles.TaxProfiles(ctx, user.ID, taxpayer)
	listed := []YearProfile{}
	for _, year := range slices.Sorted(maps.Keys(profiles)) {
		listed = append(listed, YearProfile{FinancialYear: year, Profile: profiles[year]})
	}
	return listed, err
}

// ChangeProfile applies change to a year's profile, and stores the result if it is valid. A zero profile is removed.
func (a *Advisor) ChangeProfile(
	ctx context.Context, user access.User, taxpayer string, year calendar.FinancialYear, change func(*tax.Profile),
) (changed tax.Profile, err error) {
	const earliest = law.FirstYear - law.LossYears
	if year < earliest {
		return changed, fault.New(fault.Invalid,
			"a loss from before FY %s had lapsed by FY %s", earliest, law.FirstYear)
	}
	taxpayer = cmp.Or(taxpayer, ledger.Self)
	if err := a.checkTaxpayer(ctx, user, taxpayer); err != nil {
		return changed, err
	}
	err = a.profiles.ChangeTaxProfile(ctx, user.ID, taxpayer, year, func(p *tax.Profile) error {
		change(p)
		changed = *p
		return p.Check(year)
	})
	return changed, err
}

// checkTaxpayer refuses a name that is not one of the user's taxpayers.
func (a *Advisor) checkTaxpayer(ctx context.Context, user access.User, taxpayer string) error {
	_, _, err := a.books.Select(ctx, user, ledgers.Filter{Taxpayer: taxpayer})
	return err
}
