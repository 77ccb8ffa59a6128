package cli

import (
	"context"
	"fmt"
)

// YahooMCP is our own Yahoo Finance MCP server.
type YahooMCP struct {
	// Capabilities returns the map that routes research to it.
	Capabilities func() string
	// Serve runs it on the address, or on the console if that is empty. baseURL, if set, overrides the setting.
	Serve func(ctx context.Context, console *Console, address, baseURL string) error
}

type yahooMCPCommand struct {
	Listen       string `xor:"mode" placeholder:"HOST:PORT" help:"Serve Streamable HTTP at /mcp here, instead of standard input and output."`
	Capabilities bool   `xor:"mode" help:"Print the value for AIP_MCP_YAHOO_CAPABILITIES_JSON."`
	BaseURL      string `placeholder:"URL" help:"Replace Yahoo's hosts, as AGENT_YAHOO_BASE_URL does."`
}

func (c *yahooMCPCommand) Run(ctx context.Context, console *Console, server YahooMCP) error {
	if c.Capabilities {
		_, err := fmt.Fprintln(console.Out, server.Capabilities())
		return err
	}
	return server.Serve(ctx, console.forMessages(), c.Listen, c.BaseURL)
}
