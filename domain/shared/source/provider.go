// Package source says where a piece of research came from, and how far to trust it.
package source

// Provider is an outside source of market data or research.
type Provider string

// The providers that a rule names. Any other has the least authority.
const (
	NSE        Provider = "NSE"
	SEC        Provider = "SEC_EDGAR"
	EODHD      Provider = "EODHD"
	Yahoo      Provider = "YAHOO_FINANCE"
	YahooMCP   Provider = "YAHOO_FINANCE_MCP"
	NewsSearch Provider = "NEWS_SEARCH"
)

// Authority decides whose value of a fact is read.
type Authority string

// The authorities, strongest first.
const (
	OfficialRegulatory     Authority = "OFFICIAL_REGULATORY"
	OfficialNSE            Authority = "OFFICIAL_NSE"
	StructuredFundamentals Authority = "STRUCTURED_FUNDAMENTALS"
	YahooAuthority         Authority = "YAHOO"
	SearchAuthority        Authority = "SEARCH"
)

// Tier grades evidence for readiness and confidence.
type Tier string

type standing struct {
	rank      int
	authority Authority
	tier      Tier
	points    float64
}

func (p Provider) standing() standing {
	switch p {
	case SEC:
		return standing{5, OfficialRegulatory, "REGULATORY", 100}
	case NSE:
		return standing{4, OfficialNSE, "OFFICIAL", 100}
	case EODHD:
		return standing{3, StructuredFundamentals, "LICENSED_STRUCTURED", 80}
	case Yahoo:
		return standing{2, YahooAuthority, "APPROVED_SECONDARY", 65}
	case YahooMCP:
		return standing{2, YahooAuthority, "APPROVED_EXTERNAL_TOOL", 50}
	default:
		return standing{1, SearchAuthority, "UNVERIFIED", 20}
	}
}

// Authority follows from the provider alone: being asked first confers none.
func (p Provider) Authority() Authority { return p.standing().authority }

// Rank orders authorities; the higher wins.
func (p Provider) Rank() int { return p.standing().rank }

// Tier returns the grade of the provider's evidence.
func (p Provider) Tier() Tier { return p.standing().tier }

// Points is the tier's part in a confidence score, out of 100.
func (p Provider) Points() float64 { return p.standing().points }

// Official reports whether the provider publishes the company's own filings.
func (p Provider) Official() bool { return p == NSE || p == SEC }
