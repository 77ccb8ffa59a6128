// Package yahoomcp holds both ends of the YAHOO_FINANCE_MCP_TOOL_V1 contract: the client that
// research asks first, and a server that answers from the Yahoo adapter.
package yahoomcp

import (
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/money"
)

const (
	schemaVersion  = "YAHOO_FINANCE_MCP_TOOL_V1"
	adapterVersion = "YAHOO_FINANCE_MCP_ADAPTER_V1"
)

//go:embed result.schema.json
var resultSchema []byte

// result is a tool's structured content.
type result struct {
	SchemaVersion      string           `json:"schemaVersion"`
	GlobalInstrumentID string           `json:"globalInstrumentId"`
	Symbol             string           `json:"symbol"`
	AdapterVersion     string           `json:"adapterVersion,omitempty"`
	Source             string           `json:"source,omitempty"`
	Exchange           string           `json:"exchange,omitempty"`
	Currency           figures.Currency `json:"currency,omitempty"`
	AsOf               moment           `json:"asOf,omitzero"`
	RetrievedAt        moment           `json:"retrievedAt,omitzero"`
	SourceURL          string           `json:"sourceUrl,omitempty"`
	Price              decimal          `json:"price,omitzero"`
	Facts              []fact           `json:"facts,omitempty"`
	Prices             []observation    `json:"prices,omitempty"`
	Profile            profile          `json:"profile,omitzero"`
	News               []story          `json:"news,omitempty"`
	NewsQuerySucceeded bool             `json:"newsQuerySucceeded,omitempty"`
	Events             []story          `json:"events,omitempty"`
	Ownership          *ownership       `json:"ownership,omitempty"`
}

type fact struct {
	Metric         string           `json:"metric"`
	Value          scalar           `json:"value"`
	Unit           string           `json:"unit,omitempty"`
	PeriodEnd      moment           `json:"periodEnd,omitzero"`
	PeriodType     facts.PeriodType `json:"periodType,omitempty"`
	ReportingBasis string           `json:"reportingBasis,omitempty"`
	AsOf           moment           `json:"asOf,omitzero"`
	PublishedAt    moment           `json:"publishedAt,omitzero"`
	Confidence     decimal          `json:"confidence,omitzero"`
	RawFieldOrigin string           `json:"rawFieldOrigin,omitempty"`
}

type observation struct {
	ObservedAt moment           `json:"observedAt"`
	Close      decimal          `json:"close"`
	Currency   figures.Currency `json:"currency,omitempty"`
}

type profile struct {
	CompanyName string `json:"companyName,omitempty"`
	Sector      string `json:"sector,omitempty"`
	Industry    string `json:"industry,omitempty"`
}

type story struct {
	Headline       string   `json:"headline"`
	URL            string   `json:"url"`
	PublishedAt    moment   `json:"publishedAt"`
	Publisher      string   `json:"publisher,omitempty"`
	IssuerSymbol   string   `json:"issuerSymbol,omitempty"`
	RelatedSymbols []string `json:"relatedSymbols,omitempty"`
	Summary        string   `json:"summary,omitempty"`
	EventType      string   `json:"eventType,omitempty"`
}

// ownership is only ever received: Yahoo's insider holdings are not promoters'.
type ownership struct {
	PeriodEnd           moment
	PromoterPledgeBasis string

	PromoterHoldingPercent, PromoterPledgePercent, FiiFpiPercent, DiiPercent decimal
	PublicRetailPercent, InstitutionalOwnershipPercent                       decimal
}

// scalar is a string, or a number's exact text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

// decimal is sent as a string and accepted as a number too.
type decimal struct{ figures.Number }

func known(value money.Decimal) decimal { return decimal{figures.Number{Value: value, Known: true}} }

func (d decimal) MarshalJSON() ([]byte, error) { return json.Marshal(d.Value.String()) }

func (d *decimal) UnmarshalJSON(data []byte) error {
	err := d.Number.UnmarshalJSON(data)
	if err != nil || !d.Known && string(data) != "null" {
		return errors.New("a decimal is not a finite number")
	}
	return nil
}

// moment is an ISO 8601 date or time, in UTC if it has no zone.
type moment struct{ time.Time }

var momentLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", time.DateOnly,
	"2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04",
}

func (m *moment) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	text := strings.Replace(strings.Trim(string(data), `"`), " ", "T", 1)
	for _, layout := range momentLayouts {
		t, err := time.Parse(layout, text)
		if err == nil && t.Year() >= 1900 {
			m.Time = t
			return nil
		}
	}
	return errors.New("a date or time is not ISO 8601")
}

// toolErrors pairs the codes in an error result's text with ours. Any other is SchemaInvalid.
var toolErrors = []struct {
	text string
	code acquisition.Code
}{
	{"YAHOO_MCP_UPSTREAM_TIMEOUT", acquisition.Timeout},
	{"YAHOO_MCP_UPSTREAM_UNAVAILABLE", acquisition.Unavailable},
	{"YAHOO_MCP_RATE_LIMITED", acquisition.RateLimited},
	{"YAHOO_MCP_UNSUPPORTED", acquisition.Unsupported},
	{"YAHOO_MCP_INCOMPLETE", acquisition.Incomplete},
	{"YAHOO_MCP_IDENTITY_MISMATCH", acquisition.IdentityConflict},
	{"YAHOO_MCP_INVALID_RESPONSE", acquisition.SchemaInvalid},
	{invalidArgument, acquisition.SchemaInvalid},
}

const invalidArgument = "YAHOO_MCP_INVALID_ARGUMENT"
