package eodhd

import (
	"context"
	"encoding/json"
	"maps"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/source"
)

type fundamentals struct {
	General               general
	Highlights, Valuation section[figures.Lines]
	Financials            section[struct {
		Income   statement `json:"Income_Statement"`
		Balance  statement `json:"Balance_Sheet"`
		CashFlow statement `json:"Cash_Flow"`
	}]
}

// section is an object that EODHD replaces with [] or "NA" when it has nothing to put in it.
type section[T any] struct{ held T }

func (s *section[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, &s.held)
}

func (c *Client) fundamentals(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	var response section[fundamentals]
	address := apiURL("fundamentals", request.Symbol)
	err := c.get(ctx, address, fundamentalsCost, &response)
	if err != nil || response.held.General.Code == "" {
		return acquisition.Evidence{}, err
	}
	if err := c.web.Confirm(request, response.held.General.identity()); err != nil {
		return acquisition.Evidence{}, err
	}
	return response.held.evidence(source.EODHD.Provenance(request.Symbol, address, request.Now)), nil
}

func (f fundamentals) evidence(from source.Provenance) acquisition.Evidence {
	g := f.General
	return acquisition.Evidence{
		Facts:     f.statements(from),
		Snapshots: f.snapshots(from),
		Profiles:  []facts.Profile{upstream.Profile(g.Name, label(g.Sector), label(g.Industry), g.Description, from)},
	}
}

// label blanks the "NA" that EODHD writes for a text that it lacks.
func label(text string) string {
	if text == "NA" {
		return ""
	}
	return text
}

func (f fundamentals) snapshots(from source.Provenance) []facts.Snapshot {
	from.AsOf = upstream.Midnight(f.General.UpdatedAt)
	highlights := withoutZeros(f.Highlights.held)
	valuation := withoutZeros(f.Valuation.held)
	traded := f.General.CurrencyCode
	current := figures.Current{Source: from}
	current.Add(facts.MarketCap, highlights.Get("MarketCapitalization"), traded.ISO())
	current.Add(facts.AnalystTargetMean, traded.Whole(highlights.Get("WallStreetTargetPrice")), traded.ISO())
	current.Add(facts.TrailingROE, highlights.Get("ReturnOnEquityTTM").Percent(), facts.Percent)
	current.Add(facts.TrailingROA, highlights.Get("ReturnOnAssetsTTM").Percent(), facts.Percent)
	current.Add(facts.TrailingProfitMargin, highlights.Get("ProfitMargin").Percent(), facts.Percent)
	current.Add(facts.TrailingOperatingMargin, highlights.Get("OperatingMarginTTM").Percent(), facts.Percent)
	current.Add(facts.RevenueGrowth, highlights.Get("QuarterlyRevenueGrowthYOY").Percent(), facts.Percent)
	current.Add(facts.EarningsGrowth, highlights.Get("QuarterlyEarningsGrowthYOY").Percent(), facts.Percent)
	// EODHD's ratios divide the price by the accounts even when they are in different currencies.
	if traded.ISO() == f.Financials.held.Income.Currency.ISO() {
		current.Add(facts.TrailingEPS, highlights.Get("DilutedEpsTTM", "EarningsShare"), traded.ISO())
		current.Add(facts.TrailingPE, valuation.Get("TrailingPE").Or(highlights.Get("PERatio")).Positive(), facts.Ratio)
		current.Add(facts.EVToEBITDA, valuation.Get("EnterpriseValueEbitda").Positive(), facts.Ratio)
		current.Add(facts.ForwardPE, valuation.Get("ForwardPE").Positive().If(!traded.IsMinor()), facts.Ratio)
		current.Add(facts.PriceToBook, valuation.Get("PriceBookMRQ").Positive().If(!traded.IsMinor()), facts.Ratio)
		current.Add(facts.PEG, highlights.Get("PEGRatio").Positive().If(!traded.IsMinor()), facts.Ratio)
	}
	return current.Snapshots
}

// withoutZeros drops the 0 that EODHD writes for what it does not know.
func withoutZeros(lines figures.Lines) figures.Lines {
	maps.DeleteFunc(lines, func(_ string, n figures.Number) bool { return n.Value.IsZero() })
	return lines
}
