package store

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/tax"
)

// TaxProfiles implements ports.TaxProfiles.
func (s *Store) TaxProfiles(ctx context.Context, owner access.UserID, taxpayer string) (tax.Profiles, error) {
	return readTaxProfiles(ctx, s.db, owner, taxpayer)
}

// Names are kept in lower case, so that a profile outlives an undone import and finds its taxpayer again.
func readTaxProfiles(ctx context.Context, db bun.IDB, owner access.UserID, taxpayer string) (tax.Profiles, error) {
	var rows []struct {
		Year    int
		Profile string
	}
	if err := db.NewRaw("SELECT year, profile FROM tax_profiles WHERE user_id = ? AND taxpayer = ?", owner,
		strings.ToLower(taxpayer)).Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("reading tax profiles: %w", err)
	}
	profiles := tax.Profiles{}
	for _, row := range rows {
		var profile tax.Profile
		if json.Unmarshal([]byte(row.Profile), &profile) != nil {
			return nil, fmt.Errorf("the tax profile for %d is damaged", row.Year)
		}
		profiles[calendar.FinancialYear(row.Year)] = profile
	}
	return profiles, nil
}

// ChangeTaxProfile implements ports.TaxProfiles.
func (s *Store) ChangeTaxProfile(
	ctx context.Context,
	owner access.UserID,
	taxpayer string,
	year calendar.FinancialYear,
	change func(*tax.Profile) error,
) error {
	return s.writeOwn(ctx, owner, func(ctx context.Context, tx bun.Tx) error {
		profiles, err := readTaxProfiles(ctx, tx, owner, taxpayer)
		if err != nil {
			return err
		}
		profile := profiles[year]
		if err := change(&profile); err != nil {
			return err
		}
		text, err := json.Marshal(profile)
		if err != nil {
			return err
		}
		statement := `INSERT INTO tax_profiles (user_id, taxpayer, year, profile) VALUES (?0, ?1, ?2, ?3)
			ON CONFLICT (user_id, taxpayer, year) DO UPDATE SET profile = ?3`
		if string(text) == "{}" {
			statement = "DELETE FROM tax_profiles WHERE user_id = ?0 AND taxpayer = ?1 AND year = ?2"
		}
		_, err = tx.ExecContext(ctx, statement, owner, strings.ToLower(taxpayer), int(year), string(text))
		return err
	})
}
