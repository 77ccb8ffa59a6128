package eodhd

import (
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Provider describes EODHD, which is off without a token.
func Provider() upstream.Provider {
	return upstream.Provider{
		Supplier: acquisition.Supplier{
			Provider: source.EODHD,
			Regions:  []instrument.Region{instrument.Europe},
			Supplies: []acquisition.Supply{
				acquisition.InTurn(1, acquisition.Statements, acquisition.ValuationInputs),
				acquisition.InTurn(1, acquisition.Statements, acquisition.Financials...),
				acquisition.InTurn(1, acquisition.Headlines, acquisition.Catalysts),
				acquisition.InTurn(2, acquisition.History, acquisition.LatestPrice, acquisition.PriceHistory,
					acquisition.ValuationInputs),
				acquisition.InTurn(2, acquisition.Statements, acquisition.SectorMacro),
				acquisition.InTurn(3, acquisition.Headlines, acquisition.CurrentNews),
			},
		},
		Prefix:   "AGENT_EODHD_",
		Defaults: upstream.Settings{PerSecond: 10, PerDay: 10_000},
		Open:     func(s upstream.Settings, gate ports.ProviderGate) ports.ResearchProvider { return New(s, gate) },
		Saved:    SavedFiles{},
		Lacks: func(s upstream.Settings) (detail, fix string) {
			if s.Token != "" {
				return "", ""
			}
			return "EODHD is off, so European research rests on Yahoo alone", "set AGENT_EODHD_TOKEN, if you have one"
		},
	}
}
