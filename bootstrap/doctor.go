package bootstrap

import (
	"cmp"
	"context"
	"fmt"
	"net"

	"agent-gateway/adapters/doctor"
	"agent-gateway/adapters/keycloak"
	"agent-gateway/adapters/store"
	"agent-gateway/ports"
)

func (p *process) doctor(ctx context.Context) []ports.Finding {
	database := p.examineDatabase(ctx)
	findings := append([]ports.Finding{database}, p.examineServer(ctx)...)
	if database.Verdict == ports.Failed {
		return append(findings, ports.Finding{Check: "providers", Verdict: ports.Skipped, Detail: "needs the database"})
	}
	return append(findings, p.examineProviders(ctx)...)
}

// badSettings gives a finding for each problem in err, whose text says what to set.
func badSettings(check string, err error) (findings []ports.Finding) {
	for _, problem := range problemsIn(err) {
		findings = append(findings, ports.Finding{
			Check:   check,
			Verdict: ports.Failed,
			Detail:  "a setting is missing or wrong",
			Fix:     problem.Error(),
		})
	}
	return findings
}

func (p *process) examineServer(ctx context.Context) []ports.Finding {
	if err := p.settings.checkServe(); err != nil {
		return badSettings("settings", err)
	}
	server := p.settings.Server.withDefaults(p.localURL())
	deployment := doctor.Deployment{
		PublicURL:   server.PublicBaseURL,
		Issuer:      server.Issuer,
		Audience:    server.Audience,
		JWKSURI:     server.JWKSURI,
		SigningKeys: keycloak.SigningKeys,
		Clock:       systemClock(),
	}
	if p.settings.Keycloak.AdminPassword != "" {
		admin, err := p.openKeycloak()
		if err != nil {
			return badSettings("settings", err)
		}
		deployment.Realm = admin.Realm
	}
	return deployment.Examine(ctx)
}

func (p *process) examineDatabase(ctx context.Context) ports.Finding {
	everyone, err := p.storedUsers(ctx)
	if err != nil {
		return ports.Finding{
			Check:   "database",
			Verdict: ports.Failed,
			Detail:  err.Error(),
			Fix:     "start the database, or correct the setting named",
		}
	}
	linked := 0
	for _, user := range everyone {
		if len(user.Subjects) > 0 {
			linked++
		}
	}
	finding := ports.Finding{
		Check:   "database",
		Verdict: ports.Passed,
		Detail:  fmt.Sprintf("up to date; users who can sign in: %d", linked),
	}
	if linked == 0 {
		finding.Verdict = ports.Warning
		finding.Fix = "run: agent-gateway user add NAME --keycloak"
	}
	return finding
}

// storedUsers opens the store alone, so that no other setting can be blamed on it.
func (p *process) storedUsers(ctx context.Context) ([]ports.LinkedUser, error) {
	location, err := databaseLocation(p.settings)
	if err != nil {
		return nil, err
	}
	database, closeDatabase, err := store.Open(ctx, location)
	if err != nil {
		return nil, err
	}
	defer closeDatabase()
	return database.Users(ctx)
}

func (p *process) health(ctx context.Context) error { return doctor.Ready(ctx, p.localURL()) }

// localURL is where a serve with these settings answers on this machine.
func (p *process) localURL() string {
	host, port, _ := net.SplitHostPort(cmp.Or(p.settings.Server.Listen, defaultListen))
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
