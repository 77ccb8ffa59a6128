package bootstrap

import (
	"io"
	"strings"

	"agent-gateway/adapters/cli"
	"agent-gateway/adapters/keycloak/realm"
	"agent-gateway/adapters/proxy"
)

// KeycloakSettings are for the commands that administer the realm.
// serve reads only Google's client id and the link client's secret.
type KeycloakSettings struct {
	AdminURL           string `env:"AGENT_KEYCLOAK_URL"`
	AdminUsername      string `env:"AGENT_KEYCLOAK_ADMIN_USERNAME"`
	AdminPassword      string `env:"AGENT_KEYCLOAK_ADMIN_PASSWORD"`
	HermesRedirectURIs List   `env:"AGENT_HERMES_REDIRECT_URIS"`
	GoogleClientID     string `env:"AGENT_GOOGLE_CLIENT_ID"`
	GoogleClientSecret string `env:"AGENT_GOOGLE_CLIENT_SECRET"`
	LinkClientSecret   string `env:"AGENT_LINK_CLIENT_SECRET"`
}

func (p *process) openKeycloak() (*cli.Keycloak, error) {
	given := p.settings.Server
	admin := p.settings.Keycloak
	err := joinProblems(
		given.checkAddresses(),
		checkAddress("AGENT_KEYCLOAK_URL", admin.AdminURL, given.AllowInsecureHTTP),
	)
	if err != nil {
		return nil, err
	}
	// No default stands in for the public address: a wrong audience would lock everyone out.
	server := given.withDefaults("")
	keycloak := realm.New(realm.Settings{
		Issuer:             server.Issuer,
		PublicURL:          server.PublicBaseURL,
		Audience:           server.Audience,
		AdminURL:           admin.AdminURL,
		AdminUsername:      admin.AdminUsername,
		AdminPassword:      admin.AdminPassword,
		HermesRedirectURIs: admin.HermesRedirectURIs,
		Linking: realm.Linking{
			GoogleClientID:     admin.GoogleClientID,
			GoogleClientSecret: admin.GoogleClientSecret,
			LinkClientSecret:   admin.LinkClientSecret,
		},
	})
	return &cli.Keycloak{
		Realm:            keycloak,
		AllowedClientIDs: server.AllowedClientIDs,
		ServeSettings: []string{
			"AGENT_PUBLIC_BASE_URL=" + server.PublicBaseURL,
			"AGENT_OAUTH_ISSUER=" + server.Issuer,
			"AGENT_OAUTH_AUDIENCE=" + server.Audience,
			"AGENT_OAUTH_ALLOWED_CLIENT_IDS=" + strings.Join(keycloak.ClientIDs(), ","),
		},
	}, nil
}

func openProxy(address, signIn string, notices io.Writer) (cli.Proxy, error) {
	return proxy.New(address, signIn, notices)
}
