package nse

import (
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Provider describes NSE.
func Provider() upstream.Provider {
	return upstream.Provider{
		Supplier: acquisition.Supplier{
			Provider: source.NSE,
			Regions:  []instrument.Region{instrument.India},
			Supplies: []acquisition.Supply{
				acquisition.InTurn(1, acquisition.Statements, acquisition.ValuationInputs),
				acquisition.InTurn(1, acquisition.Statements, acquisition.Financials...),
				acquisition.InTurn(1, acquisition.Ownership, acquisition.Shareholding),
				acquisition.InTurn(1, acquisition.Announcements, acquisition.Catalysts, acquisition.Governance),
				acquisition.InTurn(2, acquisition.Quote, acquisition.LatestPrice, acquisition.ValuationInputs,
					acquisition.SectorMacro),
				acquisition.InTurn(3, acquisition.Announcements, acquisition.CurrentNews),
			},
		},
		Prefix:   "AGENT_NSE_",
		Defaults: upstream.Settings{PerSecond: 2.9, PerDay: 10_000},
		Open:     func(s upstream.Settings, gate ports.ProviderGate) ports.ResearchProvider { return New(s, gate) },
		Saved:    SavedFiles{},
	}
}
