package yahoomcp

import (
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// Provider gives Yahoo MCP its turn and its limits. It is asked by requirement, through NewClient, so it has no Open.
func Provider() upstream.Provider {
	return upstream.Provider{
		Supplier: acquisition.Supplier{
			Provider: source.YahooMCP,
			Regions:  instrument.Regions,
			Supplies: []acquisition.Supply{
				acquisition.InTurn(0, "", acquisition.Routed...),
			},
		},
		Prefix:   "AGENT_YAHOO_MCP_",
		Defaults: upstream.Settings{PerSecond: 10, PerDay: 10_000},
	}
}
