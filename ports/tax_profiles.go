package ports

import (
	"context"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/tax"
)

// TaxProfiles keeps what taxpayers say of each year. Taxpayers' names match in any letter case.
type TaxProfiles interface {
	// TaxProfiles returns all of one taxpayer's. None is an empty map.
	TaxProfiles(ctx context.Context, owner access.UserID, taxpayer string) (tax.Profiles, error)
	// ChangeTaxProfile stores what change makes of the year's profile, which starts out zero,
	// in one transaction that changes the user's revision. An error from change stores nothing.
	ChangeTaxProfile(
		ctx context.Context,
		owner access.UserID,
		taxpayer string,
		year calendar.FinancialYear,
		change func(*tax.Profile) error,
	) error
}
