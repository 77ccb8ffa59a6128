// Package remedy names what an investor can do next about a gap in research. It holds no words for doing it:
// those depend on the interface, and the application supplies them.
package remedy

// Step is one thing to do about one company. The zero value means that there is nothing to do.
type Step struct {
	Action Action
	// Listing names the company, as in NSE:INFY.
	Listing string
}

// Action is the kind of a Step.
type Action string

// The actions.
const (
	// FetchEvidence asks providers for what is missing or stale.
	FetchEvidence Action = "FETCH_EVIDENCE"
	// VerifySymbol confirms the name by which a provider knows the company.
	VerifySymbol Action = "VERIFY_SYMBOL"
	// RecordClaim adds a claim that can be measured to the company's thesis.
	RecordClaim Action = "RECORD_CLAIM"
)
