package cli

import (
	"context"
	"fmt"
	"slices"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Keycloak is the gateway's realm, and the settings that go with it.
type Keycloak struct {
	ports.Realm
	// ServeSettings are the lines of the environment that make serve trust the realm.
	ServeSettings    []string
	AllowedClientIDs []string
}

// OpenKeycloak checks the settings for it, and contacts nothing.
type OpenKeycloak func() (*Keycloak, error)

type keycloakCommand struct {
	Bootstrap keycloakBootstrapCommand `cmd:"" help:"Create the realm, or bring it up to date, and print the settings for serve."`
	Prune     keycloakPruneCommand     `cmd:"" help:"Delete self-registered clients that nobody has paired."`
}

// RealmChange is embedded in a command that changes the realm.
type RealmChange struct {
	DryRun bool `help:"List the changes without making them."`
}

// report goes to standard error, so that standard output can be saved as an environment file.
func (d RealmChange) report(console *Console, changes []ports.RealmChange, err error) error {
	for _, change := range changes {
		fmt.Fprintln(console.Err, change.Description)
	}
	switch {
	case err != nil:
	case len(changes) == 0:
		fmt.Fprintln(console.Err, "Nothing to change.")
	case d.DryRun:
		fmt.Fprintln(console.Err, "Dry run: none of this was done.")
	}
	return err
}

type keycloakBootstrapCommand struct{ RealmChange }

func (c *keycloakBootstrapCommand) Run(ctx context.Context, console *Console, open OpenKeycloak) error {
	keycloak, err := open()
	if err != nil {
		return err
	}
	changes, err := keycloak.Reconcile(ctx, c.DryRun)
	if err := c.report(console, changes, err); err != nil {
		return err
	}
	for _, setting := range keycloak.ServeSettings {
		console.printf("%s\n", setting)
	}
	return nil
}

type keycloakPruneCommand struct{ RealmChange }

func (c *keycloakPruneCommand) Run(ctx context.Context, console *Console, services *Services, open OpenKeycloak) error {
	keycloak, err := open()
	if err != nil {
		return err
	}
	everyone, err := services.Users.List(ctx)
	if err != nil {
		return err
	}
	// The wrong database knows of no pairing, and would have every client deleted.
	if !slices.ContainsFunc(everyone, func(user ports.LinkedUser) bool { return len(user.Subjects) > 0 }) {
		return fault.New(fault.Invalid, "no user in this database can sign in; set AGENT_DATABASE_URL to the gateway's")
	}
	paired, err := services.Pairing.Clients(ctx, "")
	if err != nil {
		return err
	}
	keep := slices.Clone(keycloak.AllowedClientIDs)
	for _, client := range paired {
		if !client.Revoked {
			keep = append(keep, client.ClientID)
		}
	}
	changes, err := keycloak.Prune(ctx, keep, c.DryRun)
	return c.report(console, changes, err)
}
