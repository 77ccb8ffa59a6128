package yahoo

import (
	"context"
	"net/url"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/source"
)

type summaryResponse struct {
	QuoteSummary struct{ Result []summary }
}

// summary leaves out the statement modules, in which Yahoo omits most lines and writes 0 for others.
type summary struct {
	Price struct {
		listing
		Exchange  string
		MarketCap figures.Number
	}
	AssetProfile, SummaryProfile struct{ Sector, Industry, LongBusinessSummary string }
	DefaultKeyStatistics         figures.Lines
	FinancialData                figures.Labelled[struct {
		FinancialCurrency figures.Currency
		RecommendationKey string
	}]
}

func summaryURL(symbol string) string {
	return host + "/v10/finance/quoteSummary/" + url.PathEscape(symbol) +
		"?formatted=false&modules=price,financialData,defaultKeyStatistics,assetProfile"
}

func (c *Client) summary(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	var response summaryResponse
	address := summaryURL(request.Symbol)
	err := c.session.GetJSON(ctx, address, &response)
	switch {
	case err != nil && !acquisition.Is(err, acquisition.UnknownSymbol):
		return acquisition.Evidence{}, err
	case len(response.QuoteSummary.Result) == 0:
		return acquisition.Evidence{}, unknownSymbol(request.Symbol)
	}
	s := response.QuoteSummary.Result[0]
	if err := c.web.Confirm(request, s.Price.identity(s.Price.Exchange)); err != nil {
		return acquisition.Evidence{}, err
	}
	return s.evidence(source.Yahoo.Provenance(request.Symbol, address, request.Now)), nil
}

func (s summary) evidence(from source.Provenance) acquisition.Evidence {
	profile := s.AssetProfile
	if profile.Sector == "" {
		profile = s.SummaryProfile
	}
	name := s.Price.identity("").Name
	business := upstream.Profile(name, profile.Sector, profile.Industry, profile.LongBusinessSummary, from)
	return acquisition.Evidence{
		Prices:    s.Price.latest(s.Price.Exchange, from),
		Snapshots: s.snapshots(from),
		Profiles:  []facts.Profile{business},
	}
}

func (s summary) snapshots(from source.Provenance) []facts.Snapshot {
	from.AsOf = s.Price.tradedAt()
	statistics := s.DefaultKeyStatistics
	data := s.FinancialData.Lines
	traded := s.Price.Currency
	accounts := s.FinancialData.Labels.FinancialCurrency
	current := s.Price.valuation(from, accounts, figures.Lines{
		"marketCap": s.Price.MarketCap, "bookValue": statistics["bookValue"],
		"trailingEps": statistics["trailingEps"], "forwardEps": statistics["forwardEps"],
	})
	oneCurrency := accounts.ISO() == traded.ISO()
	current.Add(facts.EVToEBITDA, statistics.Get("enterpriseToEbitda").Positive().If(oneCurrency), facts.Ratio)
	current.Add(facts.PEG, statistics.Get("pegRatio").Positive().If(!traded.IsMinor()), facts.Ratio)
	current.Add(facts.CurrentRatio, data.Get("currentRatio").Positive(), facts.Ratio)
	current.Add(facts.DebtToEquity, data.Get("debtToEquity"), facts.Percent)
	current.Add(facts.TrailingROE, data.Get("returnOnEquity").NonZero().Percent(), facts.Percent)
	current.Add(facts.TrailingROA, data.Get("returnOnAssets").NonZero().Percent(), facts.Percent)
	current.Add(facts.TrailingProfitMargin, data.Get("profitMargins").NonZero().Percent(), facts.Percent)
	current.Add(facts.TrailingOperatingMargin, data.Get("operatingMargins").NonZero().Percent(), facts.Percent)
	current.Add(facts.RevenueGrowth, data.Get("revenueGrowth").Percent(), facts.Percent)
	current.Add(facts.EarningsGrowth, data.Get("earningsGrowth").Percent(), facts.Percent)
	current.Add(facts.TrailingFCF, data.Get("freeCashflow").NonZero(), accounts.ISO())
	current.Add(facts.TrailingOCF, data.Get("operatingCashflow").NonZero(), accounts.ISO())
	current.Add(facts.TotalCash, data.Get("totalCash").NonZero(), accounts.ISO())
	current.Add(facts.TotalDebt, data.Get("totalDebt"), accounts.ISO())
	current.Add(facts.AnalystTargetLow, traded.Whole(data.Get("targetLowPrice").Positive()), traded.ISO())
	current.Add(facts.AnalystTargetMedian, traded.Whole(data.Get("targetMedianPrice").Positive()), traded.ISO())
	current.Add(facts.AnalystTargetMean, traded.Whole(data.Get("targetMeanPrice").Positive()), traded.ISO())
	current.Add(facts.AnalystTargetHigh, traded.Whole(data.Get("targetHighPrice").Positive()), traded.ISO())
	current.Add(facts.AnalystRecommendationMean, data.Get("recommendationMean").Positive(), facts.Ratio)
	current.Add(facts.AnalystCount, data.Get("numberOfAnalystOpinions").Positive(), facts.Count)
	consensus := upstream.Text(s.FinancialData.Labels.RecommendationKey, 30)
	if consensus != "" && consensus != "none" {
		from.Field = "recommendationKey"
		return append(current.Snapshots, facts.Snapshot{Metric: facts.AnalystConsensus, Text: consensus, Source: from})
	}
	return current.Snapshots
}
