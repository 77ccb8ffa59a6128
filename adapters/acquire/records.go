package acquire

import (
	"time"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// records is acquisition.Evidence on the wire.
type records struct {
	Snapshots    []snapshot `json:"structuredFacts"`
	Facts        []fact     `json:"financialFacts"`
	Prices       []price    `json:"marketObservations"`
	Splits       []split    `json:"splits"`
	Dividends    []dividend `json:"dividends"`
	Profile      *profile   `json:"companyProfile"`
	News         []event    `json:"news"`
	Events       []event    `json:"events"`
	Shareholding []pattern  `json:"shareholding"`
}

// origin converts to and from source.Provenance. The caller stamps the provider that it asked.
type origin struct {
	Provider    source.Provider `json:"-"`
	Symbol      string          `json:"symbol,omitempty"`
	URL         string          `json:"sourceUrl,omitempty"`
	Field       string          `json:"rawFieldOrigin,omitempty"`
	Tool        string          `json:"sourceTool,omitempty"`
	Adapter     string          `json:"adapterVersion,omitempty"`
	AsOf        time.Time       `json:"asOf,omitzero"`
	PublishedAt time.Time       `json:"publishedAt,omitzero"`
	RetrievedAt time.Time       `json:"retrievedAt,omitzero"`
	Confidence  float64         `json:"confidence,omitempty"`
	Imported    bool            `json:"-"`
}

type fact struct {
	Metric     facts.Metric     `json:"metric"`
	PeriodEnd  calendar.Date    `json:"periodEnd"`
	PeriodType facts.PeriodType `json:"periodType"`
	Basis      facts.Basis      `json:"reportingBasis"`
	Value      money.Decimal    `json:"value"`
	Unit       string           `json:"unit"`
	Derived    bool             `json:"derived,omitempty"`
	origin
}

type snapshot struct {
	Metric facts.SnapshotMetric `json:"metric"`
	Value  money.Decimal        `json:"value"`
	Text   string               `json:"text,omitempty"`
	Unit   string               `json:"unit"`
	origin
}

type price struct {
	ObservedAt    time.Time     `json:"observedAt"`
	Day           calendar.Date `json:"tradingDay"`
	Close         money.Decimal `json:"price"`
	Currency      string        `json:"currency"`
	SplitAdjusted bool          `json:"splitAdjusted"`
	origin
}

type split struct {
	Day calendar.Date `json:"day"`
	New money.Decimal `json:"newShares"`
	Old money.Decimal `json:"oldShares"`
	origin
}

type dividend struct {
	Day      calendar.Date `json:"day"`
	Amount   money.Decimal `json:"amount"`
	Currency string        `json:"currency"`
	origin
}

type profile struct {
	Name        string `json:"companyName"`
	Sector      string `json:"sector"`
	Industry    string `json:"industry"`
	Description string `json:"description,omitempty"`
	origin
}

type event struct {
	Headline   string         `json:"headline"`
	Summary    string         `json:"summary,omitempty"`
	Publisher  string         `json:"publisher"`
	Type       news.Type      `json:"eventType"`
	Direction  news.Direction `json:"direction,omitempty"`
	Duration   news.Duration  `json:"duration,omitempty"`
	Quantified bool           `json:"quantified,omitempty"`
	origin
}

type pattern struct {
	PeriodEnd    calendar.Date         `json:"periodEnd"`
	Promoter     *money.Decimal        `json:"promoterHoldingPercent"`
	FPI          *money.Decimal        `json:"fiiFpiPercent"`
	Foreign      *money.Decimal        `json:"foreignInstitutionsPercent"`
	DII          *money.Decimal        `json:"diiPercent"`
	MutualFunds  *money.Decimal        `json:"mutualFundsPercent"`
	Insurance    *money.Decimal        `json:"insurancePercent"`
	Government   *money.Decimal        `json:"governmentPercent"`
	PublicRetail *money.Decimal        `json:"publicRetailPercent"`
	Pledges      []shareholding.Pledge `json:"pledges"`
	origin
}

func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}
