// Package council judges an underlying, a proposed structure or an open book by fixed rules.
// It only observes: a decision is advice, and nothing here can act on one.
package council

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"agent-gateway/domain/options"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Subject is what the Council is asked about.
type Subject string

// The subjects.
const (
	OfUnderlying Subject = "UNDERLYING"
	OfStructure  Subject = "STRUCTURE"
	OfBook       Subject = "BOOK"
)

// Snapshot is all that a decision depends on. Nothing in it is later than AsOf. Its JSON form is stored.
type Snapshot struct {
	AsOf    time.Time `json:"as_of"`
	Subject Subject   `json:"subject"`
	// Underlying is blank when the whole book is judged.
	Underlying string `json:"underlying,omitempty"`
	// Expiry and MaxLoss are zero when the Council's defaults apply.
	Expiry   calendar.Date `json:"expiry,omitzero"`
	MaxLoss  money.Decimal `json:"max_loss,omitzero"`
	Proposal []ProposedLeg `json:"proposal,omitempty"`
	// Book is the open positions, at their entry prices.
	Book    []strategies.Legs `json:"book,omitempty"`
	Markets map[string]Market `json:"markets"`
	// Opinion is nil unless a language model sat.
	Opinion *Opinion `json:"opinion,omitempty"`
}

// ProposedLeg is one leg of a structure that the investor has in mind.
type ProposedLeg struct {
	Kind   options.Kind  `json:"kind"`
	Strike money.Decimal `json:"strike,omitzero"`
	// Lots is negative for a sale.
	Lots int64 `json:"lots"`
}

// Market is what was known of one underlying.
type Market struct {
	// Chain is the latest, or nil.
	Chain *chains.Chain `json:"chain"`
	// Closes are the latest HistoryDays, oldest first.
	Closes       []Close `json:"closes,omitempty"`
	ClosesSource string  `json:"closes_source,omitempty"`
	// Actions are the corporate actions to come. ActionsKnown says whether a list was consulted.
	Actions      []Action `json:"actions,omitempty"`
	ActionsKnown bool     `json:"actions_known,omitempty"`
}

// HistoryDays is the closes that give twenty daily returns.
const HistoryDays = 21

// Close is the underlying's price at the end of a day.
type Close struct {
	Date  calendar.Date `json:"date"`
	Price money.Decimal `json:"price"`
}

// Action is a listed corporate action.
type Action struct {
	ExDate  calendar.Date `json:"ex_date"`
	Purpose string        `json:"purpose"`
}

// Day is the date of AsOf in India.
func (s *Snapshot) Day() calendar.Date { return calendar.Today(s.AsOf) }

// Digest is equal for equal snapshots.
func (s *Snapshot) Digest() string {
	text, _ := json.Marshal(s) // It holds nothing that can fail to encode.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

// The default limits on what one position may lose.
var (
	defaultRupees  = money.Int(25_000)
	defaultDollars = money.Int(500)
)

func (s *Snapshot) limit(currency string) money.Decimal {
	switch {
	case s.MaxLoss.IsPos():
		return s.MaxLoss
	case currency == rupees:
		return defaultRupees
	}
	return defaultDollars
}

const rupees = "INR"

func (s *Snapshot) isFresh(chain *chains.Chain) bool {
	return chain != nil && chain.Day() >= s.Day().AddDays(-chains.FreshDays)
}
