// Package doctor checks a deployment from the outside, as a client meets it, and names the fix for what it finds.
package doctor

import (
	"context"
	"fmt"
	"time"

	"agent-gateway/ports"
)

// Deployment is what the settings say there should be.
type Deployment struct {
	PublicURL, Issuer, Audience, JWKSURI string
	// SigningKeys lists the ids of the usable keys at an address.
	SigningKeys func(uri string) ([]string, error)
	// Realm is nil without an administrator's credentials.
	Realm ports.Realm
	Clock ports.Clock
}

const bootstrapFix = "run: agent-gateway keycloak bootstrap"

// Examine changes nothing. A check that stands on a failed one is skipped, so each fault is reported once.
func (d Deployment) Examine(ctx context.Context) []ports.Finding {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	findings := d.examineIssuer(ctx)
	public := d.publicURL(ctx)
	if public.Verdict == ports.Failed {
		return append(findings, public, waiting("metadata", "the public URL"))
	}
	return append(findings, public, d.metadata(ctx))
}

// check names one check, and makes its findings.
type check string

func (c check) passed(format string, args ...any) ports.Finding {
	return c.found(ports.Passed, "", format, args...)
}

func (c check) failed(fix, format string, args ...any) ports.Finding {
	return c.found(ports.Failed, fix, format, args...)
}

func (c check) found(verdict ports.Verdict, fix, format string, args ...any) ports.Finding {
	return ports.Finding{Check: string(c), Verdict: verdict, Detail: fmt.Sprintf(format, args...), Fix: fix}
}

func waiting(c check, on string) ports.Finding {
	return c.found(ports.Skipped, "", "needs %s", on)
}
