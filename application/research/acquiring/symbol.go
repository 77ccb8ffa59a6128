package acquiring

import (
	"agent-gateway/application/research/nextstep"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// SymbolAt returns the instrument's verified symbol at a provider.
// Without one, its error is an *acquisition.Failure that says how to verify it.
func SymbolAt(provider source.Provider, of instrument.Instrument) (string, error) {
	symbol, unverified := acquisition.VerifiedSymbol(of, provider)
	if unverified != nil {
		return "", acquisition.Fail(unverified.Code, "%s", nextstep.After(unverified.Reason, unverified.Next))
	}
	return symbol, nil
}
