package doctor

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// driftedRealm would make these changes.
type driftedRealm struct {
	ports.Realm
	changes []ports.RealmChange
}

func (r driftedRealm) Reconcile(context.Context, bool) ([]ports.RealmChange, error) {
	return r.changes, nil
}

func TestOnlyAChangeToTheAudienceFailsItsCheck(t *testing.T) {
	issuer := discovery.Issuer{Scopes: strings.Fields(access.JoinScopes(access.Scopes))}
	other := ports.RealmChange{Description: "take scope audience mapper from client claude"}
	audience := ports.RealmChange{Description: "update a mapper", SetsAudience: true}
	for verdict, changes := range map[ports.Verdict][]ports.RealmChange{
		ports.Passed:  nil,
		ports.Warning: {other},
		ports.Failed:  {other, audience},
	} {
		deployment := Deployment{Realm: driftedRealm{changes: changes}}
		assert.Equal(t, verdict, deployment.audience(t.Context(), issuer).Verdict)
	}
}
