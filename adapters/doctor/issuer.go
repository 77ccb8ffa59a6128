package doctor

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

const (
	adminFix = "set AGENT_KEYCLOAK_ADMIN_USERNAME and AGENT_KEYCLOAK_ADMIN_PASSWORD for this command"
	// tolerableSkew is well inside the 30 seconds at which fresh tokens are refused.
	tolerableSkew = 10 * time.Second
)

func (d Deployment) examineIssuer(ctx context.Context) []ports.Finding {
	const c check = "issuer"
	issuer, err := discovery.ReadIssuer(ctx, d.Issuer)
	if err != nil {
		return []ports.Finding{
			c.failed("start Keycloak, give it the host name in AGENT_OAUTH_ISSUER (KC_HOSTNAME), and "+bootstrapFix,
				"%v", err),
			d.keys(""),
			waiting("audience", "the issuer"),
			waiting("clock", "the issuer"),
		}
	}
	reached := c.passed("%s", d.Issuer)
	if !slices.Contains(issuer.ChallengeMethods, "S256") || issuer.Registration == "" {
		reached = c.failed("point AGENT_OAUTH_ISSUER at a Keycloak realm",
			"%s does not offer both PKCE S256 and client registration", d.Issuer)
	}
	return []ports.Finding{reached, d.keys(issuer.Keys), d.audience(ctx, issuer), d.clock(ctx)}
}

// keys compares the keys that the gateway will fetch with those that the issuer publishes, if it has answered.
func (d Deployment) keys(published string) ports.Finding {
	const c check = "keys"
	trusted, err := d.SigningKeys(d.JWKSURI)
	if err != nil {
		return c.failed(
			"set AGENT_OAUTH_JWKS_URI to an address of the realm's keys that this machine reaches, or unset it",
			"%v", err)
	}
	if published != "" && published != d.JWKSURI {
		own, err := d.SigningKeys(published)
		if err == nil && !slices.Equal(own, trusted) {
			return c.failed("set AGENT_OAUTH_JWKS_URI to this realm's keys, or unset it",
				"%s does not list the issuer's keys", d.JWKSURI)
		}
	}
	return c.passed("RS256 signing keys: %d", len(trusted))
}

func (d Deployment) audience(ctx context.Context, issuer discovery.Issuer) ports.Finding {
	const c check = "audience"
	for _, scope := range access.Scopes {
		if !slices.Contains(issuer.Scopes, string(scope)) {
			return c.failed(bootstrapFix, "the realm lacks the scope %s, which puts the audience in tokens", scope)
		}
	}
	if d.Realm == nil {
		return c.found(ports.Skipped, adminFix,
			"the scopes exist, but only an administrator can see whether they name %s", d.Audience)
	}
	changes, err := d.Realm.Reconcile(ctx, true)
	if err != nil {
		return c.failed("correct that, and run doctor again", "%v", err)
	}
	var drift []string
	for _, change := range changes {
		if change.SetsAudience {
			return c.failed("correct AGENT_PUBLIC_BASE_URL or AGENT_OAUTH_AUDIENCE, or "+bootstrapFix,
				"the realm's tokens do not name %s", d.Audience)
		}
		drift = append(drift, change.Description)
	}
	if len(drift) > 0 {
		return c.found(ports.Warning, bootstrapFix,
			"tokens name %s, but the realm has drifted: %s", d.Audience, strings.Join(drift, "; "))
	}
	return c.passed("tokens name %s, and the realm is as bootstrap leaves it", d.Audience)
}

func (d Deployment) clock(ctx context.Context) ports.Finding {
	const c check = "clock"
	asked := d.Clock()
	theirs, known := d.issuerTime(ctx)
	if !known {
		return c.found(ports.Skipped, adminFix, "Keycloak tells the time only to an administrator")
	}
	// However slow the answer, it was made between the two readings.
	skew := max(asked.Sub(theirs), theirs.Sub(d.Clock()))
	if skew > tolerableSkew {
		return c.failed("turn on time synchronisation (NTP) on both machines",
			"this clock and the issuer's differ by %s", skew.Round(time.Second))
	}
	return c.passed("within %s of the issuer's", tolerableSkew)
}

// issuerTime falls back on a Date header, which Keycloak does not send but most proxies before it do.
func (d Deployment) issuerTime(ctx context.Context) (time.Time, bool) {
	if d.Realm != nil {
		if now, err := d.Realm.Now(ctx); err == nil {
			return now, true
		}
	}
	_, header, err := probe(ctx, http.MethodGet, d.Issuer+"/.well-known/openid-configuration")
	if err != nil {
		return time.Time{}, false
	}
	now, err := http.ParseTime(header.Get("Date"))
	return now, err == nil
}
