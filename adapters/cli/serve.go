package cli

import "context"

// Serve runs the public server until its context ends.
type Serve func(context.Context) error

type serveCommand struct{}

func (*serveCommand) Run(ctx context.Context, serve Serve) error { return serve(ctx) }

// ServeStdio runs MCP on the console, as the named user, until its input ends.
type ServeStdio func(ctx context.Context, console *Console, user string) error

type stdioCommand struct{ AsUser }

func (c *stdioCommand) Run(ctx context.Context, console *Console, services *Services, serve ServeStdio) error {
	if _, err := c.caller(ctx, services); err != nil {
		return err
	}
	return serve(ctx, console.forMessages(), c.User)
}
