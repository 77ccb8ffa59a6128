// Package access says who is calling and what they may read.
package access

import "strings"

// Scope is an OAuth scope.
type Scope string

// The gateway's scopes.
const (
	AgentAsk      Scope = "agent:ask"
	PortfolioRead Scope = "portfolio:read"
	OptionsRead   Scope = "options:read"
	ResearchRead  Scope = "research:read"
	ResearchRun   Scope = "research:run"
	CouncilRun    Scope = "council:run"
)

// Scopes lists them all.
var Scopes = []Scope{AgentAsk, PortfolioRead, OptionsRead, ResearchRead, ResearchRun, CouncilRun}

// GrantsTrading reports whether the scope belongs to a family that could reach a broker
// or override a risk check. No capability may require one.
func (s Scope) GrantsTrading() bool {
	for _, prefix := range []string{"live:", "broker:token:", "risk:override", "mode:live"} {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(string(s))), prefix) {
			return true
		}
	}
	return false
}

// JoinScopes writes scopes as OAuth does, with spaces between them.
func JoinScopes(scopes []Scope) string {
	names := make([]string, len(scopes))
	for i, scope := range scopes {
		names[i] = string(scope)
	}
	return strings.Join(names, " ")
}

// SplitScopes reads what JoinScopes writes. It keeps names that are not the gateway's.
func SplitScopes(text string) (scopes []Scope) {
	for name := range strings.FieldsSeq(text) {
		scopes = append(scopes, Scope(name))
	}
	return scopes
}
