package facts

import (
	"slices"

	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// SnapshotMetric names a provider's current figure, which belongs to no reporting period.
type SnapshotMetric string

// The snapshot metrics, grouped by unit.
const (
	// In a currency.
	TrailingEPS         SnapshotMetric = "trailingEps"
	ForwardEPS          SnapshotMetric = "forwardEps"
	MarketCap           SnapshotMetric = "marketCap"
	LastTradePrice      SnapshotMetric = "lastTradePrice"
	TrailingFCF         SnapshotMetric = "freeCashFlow"
	TrailingOCF         SnapshotMetric = "operatingCashFlow"
	TotalCash           SnapshotMetric = "totalCash"
	TotalDebt           SnapshotMetric = "totalDebt"
	AnalystTargetLow    SnapshotMetric = "publicAnalystTargetLowPrice"
	AnalystTargetMedian SnapshotMetric = "publicAnalystTargetMedianPrice"
	AnalystTargetMean   SnapshotMetric = "publicAnalystTargetMeanPrice"
	AnalystTargetHigh   SnapshotMetric = "publicAnalystTargetHighPrice"

	// As a Ratio.
	TrailingPE                SnapshotMetric = "trailingPE"
	ForwardPE                 SnapshotMetric = "forwardPE"
	PriceToBook               SnapshotMetric = "priceToBook"
	EVToEBITDA                SnapshotMetric = "evToEbitda"
	PEG                       SnapshotMetric = "pegRatio"
	CurrentRatio              SnapshotMetric = "currentRatio"
	AnalystRecommendationMean SnapshotMetric = "publicAnalystRecommendationMean"

	// In Percent.
	TrailingROE             SnapshotMetric = "roe"
	TrailingROA             SnapshotMetric = "roa"
	TrailingROCE            SnapshotMetric = "roce"
	TrailingProfitMargin    SnapshotMetric = "profitMargin"
	TrailingOperatingMargin SnapshotMetric = "operatingMargin"
	RevenueGrowth           SnapshotMetric = "revenueGrowth"
	EarningsGrowth          SnapshotMetric = "earningsGrowth"
	DebtToEquity            SnapshotMetric = "debtToEquity"

	// A Count, and a Text.
	AnalystCount     SnapshotMetric = "publicAnalystCount"
	AnalystConsensus SnapshotMetric = "publicAnalystConsensus"
)

// SnapshotMetrics lists them all.
var SnapshotMetrics = []SnapshotMetric{
	TrailingEPS, ForwardEPS, MarketCap, LastTradePrice, TrailingFCF, TrailingOCF, TotalCash, TotalDebt,
	AnalystTargetLow, AnalystTargetMedian, AnalystTargetMean, AnalystTargetHigh,
	TrailingPE, ForwardPE, PriceToBook, EVToEBITDA, PEG, CurrentRatio, AnalystRecommendationMean,
	TrailingROE, TrailingROA, TrailingROCE, TrailingProfitMargin, TrailingOperatingMargin,
	RevenueGrowth, EarningsGrowth, DebtToEquity, AnalystCount, AnalystConsensus,
}

// Snapshot is a current figure, as of Source.Dated.
type Snapshot struct {
	Metric SnapshotMetric
	Value  money.Decimal
	// Text stands in for Value in AnalystConsensus.
	Text   string
	Unit   string
	Source source.Provenance
}

// Profile says what business a company is in. What the provider does not say is empty.
type Profile struct {
	Name, Sector, Industry string
	// Description is the provider's prose: untrusted text.
	Description string
	Source      source.Provenance
}

// IsNamed matches market_cap to marketCap, in any case.
func (m SnapshotMetric) IsNamed(name string) bool { return squeezed(string(m)) == squeezed(name) }

// IsAnalystView reports whether the figure is analysts' opinion, and not the company's or the market's.
func (m SnapshotMetric) IsAnalystView() bool { return slices.Contains(analystViews, m) }

var analystViews = []SnapshotMetric{
	AnalystTargetLow, AnalystTargetMedian, AnalystTargetMean, AnalystTargetHigh,
	AnalystRecommendationMean, AnalystCount, AnalystConsensus,
}
