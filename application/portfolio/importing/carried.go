package importing

import (
	"context"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// dropWhatTheStoreKnows takes out of an export the carried rows that this store's own export would have too.
// The store has those from its lists and files, where they stay up to date.
func (im *Importer) dropWhatTheStoreKnows(ctx context.Context, owner access.UserID, s *ports.Statement) error {
	if !slices.ContainsFunc(s.Events, func(e ledger.Event) bool { return e.IsCarried() }) {
		return nil
	}
	own, err := im.portable.Of(ctx, access.User{ID: owner})
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for _, e := range own.Events {
		if e.IsCarried() && e.Import == 0 {
			known[e.Key] = true
		}
	}
	s.Events = slices.DeleteFunc(s.Events, func(e ledger.Event) bool {
		if known[e.Key] {
			s.Ignored = append(s.Ignored, ports.IgnoredRow{Row: int(e.Row), Why: "this store's lists and files say it"})
		}
		return known[e.Key]
	})
	return nil
}
