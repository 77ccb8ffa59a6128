package ports

import (
	"context"

	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/options/council"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// OptionsMarket reads stored chains and expiries, and never calls a provider. It changes only with the common revision.
type OptionsMarket interface {
	// Observations lists an underlying's chains oldest first.
	Observations(ctx context.Context, underlying string) ([]chains.Observation, error)
	// Chain returns one that Observations listed. The caller owns the result.
	Chain(ctx context.Context, listed chains.Observation) (*chains.Chain, error)
	// Expiries returns what is published for those underlyings.
	Expiries(ctx context.Context, underlyings []string) (chains.Expiries, error)
}

// OptionsMarketWriter stores them.
type OptionsMarketWriter interface {
	// SaveOptions writes in one transaction, and returns the chains that were not already held.
	// What was observed never changes: a held chain or final price stays as it is.
	SaveOptions(ctx context.Context, published chains.Published, dryRun bool) (added []*chains.Chain, err error)
}

// ChainSource is a provider's live option chains.
type ChainSource interface {
	// Chain returns the series that pick chooses from the listed expiries, which come in order.
	// An underlying with no options is acquisition.UnknownSymbol.
	Chain(
		ctx context.Context, underlying string, pick func(listed []calendar.Date) []calendar.Date,
	) (*chains.Chain, error)
}

// DerivativesArchive is NSE's daily F&O files.
type DerivativesArchive interface {
	// Derivatives returns one day's. A day that has none, or none yet, is acquisition.UnknownSymbol.
	Derivatives(ctx context.Context, day calendar.Date) (chains.Published, error)
}

// DecisionKeeper stores the Council's decisions, which never change.
type DecisionKeeper interface {
	// AddDecision does nothing if the user already has one with that ID.
	AddDecision(ctx context.Context, owner access.UserID, record council.Record) error
	// Decisions lists the user's, by the time that they judged, oldest first.
	Decisions(ctx context.Context, owner access.UserID) ([]council.Decision, error)
	// Decision returns one with its trace and snapshot. Another user's is fault.NotFound.
	Decision(ctx context.Context, owner access.UserID, id string) (council.Record, error)
}
