// Package acquire is both ends of the internal acquire command, by which replicas without egress
// have one that has it ask providers for them.
package acquire

import (
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/grant"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// Path is served on the internal listener only.
const Path = "/internal/v1/external-research/acquire"

const (
	identityHeader    = "X-AIP-Service-Identity"
	requestIDHeader   = "X-Request-ID"
	correlationHeader = "X-Correlation-ID"
)

// command has no room for a tool's name.
type command struct {
	Provider     source.Provider         `json:"providerId"`
	Region       instrument.Region       `json:"region"`
	Requirement  acquisition.Requirement `json:"requirementId"`
	InstrumentID instrument.ID           `json:"globalInstrumentId"`
	Symbol       string                  `json:"providerSymbol"`
	Exchange     string                  `json:"expectedExchange,omitempty"`
	Currency     string                  `json:"expectedCurrency,omitempty"`
	// Dataset is for the providers that are asked directly.
	Dataset acquisition.Dataset `json:"dataset,omitempty"`
	// TimeoutMillis lets the server stop in time to send what it has.
	TimeoutMillis int64       `json:"timeoutMillis,omitempty"`
	Grant         grant.Grant `json:"authorization"`
}

// response may hold both an error and the data that arrived before it.
type response struct {
	OK        bool     `json:"ok"`
	RequestID string   `json:"requestId"`
	Error     *problem `json:"error,omitempty"`
	Data      *data    `json:"data,omitempty"`
}

type problem struct {
	Code    acquisition.Code `json:"code"`
	Message string           `json:"message"`
}

type data struct {
	Adapter      string                  `json:"adapterVersion"`
	Provider     source.Provider         `json:"providerId"`
	Tier         source.Tier             `json:"sourceTier"`
	Tool         string                  `json:"sourceTool"`
	Region       instrument.Region       `json:"region"`
	Requirement  acquisition.Requirement `json:"requirementId"`
	InstrumentID instrument.ID           `json:"globalInstrumentId"`
	Symbol       string                  `json:"symbol"`
	Exchange     string                  `json:"exchange"`
	Currency     string                  `json:"currency"`
	RetrievedAt  time.Time               `json:"retrievedAt"`
	ObservedAt   time.Time               `json:"observedAt"`
	URL          string                  `json:"sourceUrl"`
	Confidence   float64                 `json:"confidence"`
	Freshness    string                  `json:"freshness"`
	Outcome      acquisition.Outcome     `json:"acquisitionOutcome"`
	records
}

func dataOf(order grant.Order, answer acquisition.Answer) *data {
	from := answer.Source
	d := &data{
		Adapter:      from.Adapter,
		Provider:     order.Provider,
		Tier:         order.Provider.Tier(),
		Tool:         from.Tool,
		Region:       order.Region,
		Requirement:  order.Requirement,
		InstrumentID: order.InstrumentID,
		Symbol:       order.Symbol,
		Exchange:     answer.Exchange,
		Currency:     answer.Currency,
		RetrievedAt:  from.RetrievedAt,
		ObservedAt:   from.Dated(),
		URL:          from.URL,
		Confidence:   from.Confidence,
		Freshness:    "FRESH",
		Outcome:      acquisition.Success,
		records:      recordsOf(answer.Evidence),
	}
	if answer.Empty || answer.Size() == 0 {
		d.Outcome = acquisition.SuccessEmpty
	}
	return d
}
