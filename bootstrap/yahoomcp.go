package bootstrap

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"agent-gateway/adapters/cli"
	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/providers/yahoomcp"
	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/application/research/acquiring"
	"agent-gateway/domain/shared/source"
)

func (p *process) yahooMCP() (cli.YahooMCP, error) {
	return cli.YahooMCP{Capabilities: yahoomcp.OwnCapabilities, Serve: p.serveYahooMCP}, nil
}

func (p *process) serveYahooMCP(ctx context.Context, console *cli.Console, address, baseURL string) error {
	settings, err := researchSettings(p.settings)
	if err != nil {
		return err
	}
	site := settings.Providers[source.Yahoo]
	site.BaseURL = cmp.Or(baseURL, site.BaseURL)
	gate := acquiring.NewGate(&yahoomcp.OwnTraffic{}, trafficPolicy(settings), time.Now)
	server := yahoomcp.NewServer(yahoo.New(site, gate))
	if address == "" {
		return server.ServeStdio(ctx, console.In, console.Out)
	}
	token := settings.YahooMCP.AuthToken
	host, _, err := net.SplitHostPort(address)
	if err == nil && !discovery.IsLoopback(host) && token == "" {
		return errors.New("anyone who can reach that address could spend your Yahoo quota; listen on 127.0.0.1, " +
			"or set AIP_MCP_YAHOO_AUTH_TOKEN")
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	p.logFrom(slog.LevelInfo)
	p.logger.Info("serving Yahoo MCP", "endpoint", "http://"+listener.Addr().String()+"/mcp")
	return server.Serve(ctx, listener, token)
}
