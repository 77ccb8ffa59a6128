package cli

import (
	"context"
	"errors"
	"time"

	"agent-gateway/application/users/authentication"
	"agent-gateway/domain/shared/fault"
)

type userPairCommand struct {
	Name string `arg:"" default:"local" help:"The user who is about to connect."`
}

func (c *userPairCommand) Run(ctx context.Context, console *Console, services *Services) error {
	caller, err := services.Users.Local(ctx, c.Name)
	if err != nil {
		return err
	}
	err = services.Pairing.Open(ctx, caller.User)
	if errors.Is(err, authentication.ErrNoSignIn) {
		return fault.New(fault.Invalid,
			"%s has no sign-in; name another user, or run: agent-gateway user link %[1]s --keycloak", caller.User.Name)
	}
	if err != nil {
		return err
	}
	console.printf("The first new client with which %s signs in during the next %.0f minutes will be paired. "+
		"Add the connector now.\n",
		caller.User.Name, authentication.PairingWindow.Minutes())
	return nil
}

type userClientsCommand struct {
	Name string `arg:"" optional:"" help:"Default: every user."`
}

func (c *userClientsCommand) Run(ctx context.Context, console *Console, services *Services) error {
	if c.Name != "" {
		caller, err := services.Users.Local(ctx, c.Name)
		if err != nil {
			return err
		}
		c.Name = caller.User.Name
	}
	clients, err := services.Pairing.Clients(ctx, c.Name)
	if err == nil && len(clients) == 0 {
		console.printf("No client is paired.\n")
	}
	for _, client := range clients {
		state := "active"
		if client.Revoked {
			state = "revoked"
		}
		console.printf("%-16s %s  %-7s  paired %s\n", client.User, client.ClientID, state,
			client.PairedAt.Format(time.RFC3339))
	}
	return err
}

type userRevokeCommand struct {
	Name   string `arg:""`
	Client string `arg:"" help:"The id that user clients shows."`
}

func (c *userRevokeCommand) Run(ctx context.Context, console *Console, services *Services) error {
	caller, err := services.Users.Local(ctx, c.Name)
	if err != nil {
		return err
	}
	if err := services.Pairing.Revoke(ctx, caller.User, c.Client); err != nil {
		return err
	}
	console.printf("Revoked %s for %s.\n", c.Client, caller.User.Name)
	return nil
}
