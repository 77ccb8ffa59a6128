package realm

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"agent-gateway/ports"
)

// Prune deletes the self-registered clients whose ids are not in keep, and lists them.
// Anyone can register, and Keycloak stops all registration at 200 clients.
func (r *Realm) Prune(ctx context.Context, keep []string, dryRun bool) ([]ports.RealmChange, error) {
	session, err := r.signIn(ctx)
	if err != nil {
		return nil, err
	}
	pass := &reconciliation{admin: session, ctx: ctx, dryRun: dryRun}
	var clients []struct{ ID, ClientID string }
	pass.read("/clients", &clients)
	for _, client := range clients {
		// Registration gives a client a random id; people give theirs names.
		if uuid.Validate(client.ClientID) == nil && !slices.Contains(keep, client.ClientID) {
			pass.change("delete client "+client.ClientID, http.MethodDelete, "/clients/"+client.ID, nil)
		}
	}
	return pass.changes, pass.err
}
