package cli

import (
	"context"
	"io"
)

// Proxy is a person's connection to a remote gateway.
type Proxy interface {
	SignIn(context.Context) error
	SignOut(context.Context) error
	// Forward relays MCP until in ends, signing in when it has to.
	Forward(ctx context.Context, in io.Reader, out io.Writer) error
}

// OpenProxy contacts nothing. What the person has to do is written to notices.
type OpenProxy func(address, signIn string, notices io.Writer) (Proxy, error)

type proxyCommand struct {
	URL    string `arg:"" help:"The gateway, such as https://gateway.example.com/mcp."`
	SignIn string `enum:"auto,browser,device" default:"auto" help:"How to sign in: browser, device (a code, for another machine) or auto."`
	Login  bool   `xor:"once" help:"Only sign in, ready for later runs."`
	Logout bool   `xor:"once" help:"Revoke the saved sign-in, and delete it."`
}

func (c *proxyCommand) Run(ctx context.Context, console *Console, open OpenProxy) error {
	proxy, err := open(c.URL, c.SignIn, console.Err)
	if err != nil {
		return err
	}
	var outcome string
	switch {
	case c.Login:
		outcome = "Signed in."
		err = proxy.SignIn(ctx)
	case c.Logout:
		outcome = "Signed out."
		err = proxy.SignOut(ctx)
	default:
		return proxy.Forward(ctx, console.In, console.Out)
	}
	if err == nil {
		console.printf("%s\n", outcome)
	}
	return err
}
