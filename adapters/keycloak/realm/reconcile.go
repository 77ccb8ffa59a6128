package realm

import (
	"context"
	"fmt"
	"net/http"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// reconciliation is one pass of read, compare and write. After an error, its steps do nothing.
type reconciliation struct {
	*admin
	Settings
	ctx     context.Context
	dryRun  bool
	changes []ports.RealmChange
	err     error
	// scopeIDs maps the name of each client scope in the realm to its id.
	scopeIDs map[string]string
}

// Reconcile brings the realm to the state that the gateway needs, and lists what it changed.
// A dry run lists the changes without making them.
func (r *Realm) Reconcile(ctx context.Context, dryRun bool) ([]ports.RealmChange, error) {
	if err := r.settings.validate(); err != nil {
		return nil, err
	}
	session, err := r.signIn(ctx)
	if err != nil {
		return nil, err
	}
	pass := &reconciliation{admin: session, Settings: r.settings, ctx: ctx, dryRun: dryRun}
	exists := pass.createRealm()
	if exists {
		pass.realmSettings()
		pass.scopes()
		pass.registrationPolicies()
		pass.clientPolicy()
		pass.assistantClients()
		pass.linking()
	}
	return pass.changes, pass.err
}

func (s Settings) validate() error {
	if s.PublicURL == "" {
		return fault.New(fault.Invalid, "set AGENT_PUBLIC_BASE_URL to the address at which clients reach the gateway")
	}
	if _, err := s.trustedHosts(); err != nil {
		return err
	}
	return s.Linking.validate()
}

func (r *reconciliation) read(at string, into any) {
	if r.err == nil {
		r.err = r.get(r.ctx, at, into)
	}
}

// change records and makes one change, and returns the id of what it created.
func (r *reconciliation) change(description, method, at string, body any) (id string) {
	if r.err == nil && !r.dryRun {
		id, r.err = r.write(r.ctx, method, at, body)
		if r.err != nil {
			r.err = fmt.Errorf("%s: %w", description, r.err)
		}
	}
	if r.err == nil {
		r.changes = append(r.changes, ports.RealmChange{Description: description})
	}
	return id
}

// update writes the wanted fields over have, if any of them differs.
func (r *reconciliation) update(what, at string, have, want object) {
	if !holds(have, want) {
		r.change("update "+what, http.MethodPut, at, overlay(have, want))
	}
}

// ensure creates or updates the member of a collection that has the fields of key, and returns its id.
// The id is empty when a dry run has left it uncreated.
func (r *reconciliation) ensure(what, collection, query string, key, want object) string {
	var members []object
	r.read(collection+query, &members)
	for _, member := range members {
		if holds(member, key) {
			id := text(member, "id")
			r.update(what, collection+"/"+id, member, want)
			return id
		}
	}
	return r.change("create "+what, http.MethodPost, collection, overlay(key, want))
}
