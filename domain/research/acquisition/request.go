package acquisition

import (
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// Dataset is one thing to ask a regional provider for. Several requirements may share one.
type Dataset string

// The datasets.
const (
	// Quote is the latest Price, and any Snapshots and Profile that come with it.
	Quote Dataset = "QUOTE"
	// History is daily Prices, Splits and Dividends from Request.From to now.
	History Dataset = "HISTORY"
	// Statements is annual and quarterly Facts, and any Snapshots and Profile that come with them.
	Statements Dataset = "STATEMENTS"
	// Summary is the Profile, and Snapshots of valuation and analysts' views.
	Summary Dataset = "SUMMARY"
	// Headlines is News.
	Headlines Dataset = "HEADLINES"
	// Announcements is Events from Request.From to now.
	Announcements Dataset = "ANNOUNCEMENTS"
	// Ownership is Shareholding.
	Ownership Dataset = "OWNERSHIP"
)

// Request asks a regional provider for one dataset.
type Request struct {
	Dataset    Dataset
	Instrument instrument.Instrument
	// Symbol is the instrument's verified mapping at this provider. The news search has none.
	Symbol string
	// From is the earliest day wanted. It bounds what costs a download each (filings) or grows with time (prices).
	From calendar.Date
	// Held has the source URLs of the filings already stored, which need not be downloaded again.
	Held map[string]bool
	// Now is the time of retrieval.
	Now time.Time
}

// Command asks Yahoo MCP for one requirement. It cannot name a tool.
type Command struct {
	RequestID, CorrelationID string
	Region                   instrument.Region
	Requirement              Requirement
	InstrumentID             instrument.ID
	// Symbol is the verified Yahoo mapping.
	Symbol string
	// Exchange and Currency, unless empty, are what the answer must match.
	Exchange, Currency string
}

// Answer is Yahoo MCP's valid and complete result.
type Answer struct {
	Evidence
	// Source describes the call as a whole; its AsOf is when the server observed the data.
	Source             source.Provenance
	Exchange, Currency string
	// Empty marks a news search that succeeded and found nothing. The fallback still runs.
	Empty bool
}

// Health is Yahoo MCP's state. It never affects the gateway's own readiness.
type Health struct {
	// State is UNKNOWN, UP, DEGRADED (a mapped tool is not listed) or DOWN.
	State string
	// Supported counts the routes mapped as SUPPORTED; Discovered, those whose tool the server lists.
	Supported, Discovered int
}

// SavedFile is a provider's response or instrument list that somebody saved.
type SavedFile struct {
	// Kind names the layout for people: "NSE shareholding pattern".
	Kind string
	// List is set for an instrument list, and the rest for a response.
	List []instrument.Identity
	// Subject is whom the response is about: its Provider and Symbol, and whatever else the file says.
	Subject  instrument.Identity
	Evidence Evidence
}

// AcquireCommand names a request in the audit trail until its route has chosen a tool.
const AcquireCommand = "external_research.acquire"
