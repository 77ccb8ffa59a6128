package cli

import (
	"context"

	"github.com/pkg/browser"

	"agent-gateway/ports"
)

// DashboardURL is the address at which serve has the dashboard.
type DashboardURL string

// OpenDashboard listens on loopback, and returns the address and the function that serves it.
type OpenDashboard func() (DashboardURL, Serve, error)

type uiCommand struct {
	Link      bool `help:"Serve nothing: print a one-time link to the dashboard that serve has."`
	NoBrowser bool `help:"Only print the link."`
	AsUser
}

func (c *uiCommand) Run(
	ctx context.Context, console *Console, services *Services, served DashboardURL, open OpenDashboard,
) error {
	if c.Link {
		_, err := served.invite(ctx, console, services, c.User)
		return err
	}
	address, serve, err := open()
	if err != nil {
		return err
	}
	link, err := address.invite(ctx, console, services, c.User)
	if err != nil {
		return err
	}
	console.printf("Serving until Ctrl-C.\n")
	if !c.NoBrowser && isTerminal(console.Out) {
		// It may wait for the browser to close. If there is none, the link has been printed.
		go func() { _ = browser.OpenURL(link) }()
	}
	return serve(ctx)
}

// invite prints and returns a one-time link for the user.
func (address DashboardURL) invite(
	ctx context.Context, console *Console, services *Services, user string,
) (string, error) {
	caller, err := services.Users.Local(ctx, user)
	if err != nil {
		return "", err
	}
	secret, err := services.Sessions.Invite(ctx, caller.User.ID)
	if err != nil {
		return "", err
	}
	link := string(address) + ports.EntryPath + "?key=" + secret
	console.printf("Dashboard (the link works once, within a day): %s\n", link)
	return link, nil
}
