package yahoo

import (
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Provider describes Yahoo Finance. Its statements come second, for when an exchange blocks the server.
func Provider() upstream.Provider {
	return upstream.Provider{
		Supplier: acquisition.Supplier{
			Provider: source.Yahoo,
			Regions:  instrument.Regions,
			Supplies: []acquisition.Supply{
				acquisition.InTurn(1, acquisition.Quote, acquisition.LatestPrice, acquisition.ValuationInputs),
				acquisition.InTurn(1, acquisition.History, acquisition.PriceHistory),
				acquisition.InTurn(1, acquisition.Summary, acquisition.ValuationInputs, acquisition.SectorMacro),
				acquisition.InTurn(1, acquisition.Headlines, acquisition.CurrentNews),
				acquisition.InTurn(2, acquisition.Statements, acquisition.ValuationInputs),
				acquisition.InTurn(2, acquisition.Statements, acquisition.Financials...),
			},
		},
		Prefix:   "AGENT_YAHOO_",
		Defaults: upstream.Settings{PerSecond: 5, PerDay: 10_000},
		Open:     func(s upstream.Settings, gate ports.ProviderGate) ports.ResearchProvider { return New(s, gate) },
		Saved:    SavedFiles{},
	}
}
