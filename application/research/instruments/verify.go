package instruments

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Verification is what the providers said of one instrument.
type Verification struct {
	Instrument instrument.Instrument
	Checks     []Check
}

// Check is one provider's part. Failure is nil if the symbol is now verified.
type Check struct {
	Provider source.Provider
	Symbol   string
	Failure  *acquisition.Failure
}

const (
	verifiedAtOnce = 8
	verifyTimeout  = 2 * time.Minute
)

// Verify asks each provider that covers an instrument what it lists under the symbol, and maps those that agree
// with the instrument. spellings replaces the usual symbol at a provider. A provider's failure is no error.
func (c *Catalog) Verify(
	ctx context.Context, all []instrument.Instrument, spellings map[source.Provider]string,
) ([]Verification, error) {
	results := make([]Verification, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(verifiedAtOnce)
	var done atomic.Int64
	for i, subject := range all {
		group.Go(func() error {
			results[i] = c.verify(ctx, subject, spellings)
			ports.ReportProgress(ctx, "Verifying", int(done.Add(1)), len(all))
			return c.keeper.SaveInstruments(ctx, []instrument.Instrument{results[i].Instrument})
		})
	}
	return results, group.Wait()
}

func (c *Catalog) verify(
	ctx context.Context, subject instrument.Instrument, spellings map[source.Provider]string,
) Verification {
	ctx, cancel := context.WithTimeout(ctx, verifyTimeout)
	defer cancel()
	result := Verification{Instrument: subject}
	for _, directory := range c.directories {
		check := Check{Provider: directory.Provider()}
		symbol, covered := directory.Spelling(subject)
		// The SEC is asked by ticker, and mapped by CIK.
		mapping, mapped := subject.Mappings[check.Provider]
		if mapped && check.Provider != source.SEC {
			symbol = mapping.Symbol
			covered = true
		}
		if spelling := spellings[check.Provider]; spelling != "" {
			symbol = spelling
		}
		check.Symbol = symbol
		if !covered {
			continue
		}
		said, err := directory.Identify(ctx, symbol)
		if err != nil {
			check.Failure = acquisition.FailureOf(err)
			result.Checks = append(result.Checks, check)
			continue
		}
		if why := disagreement(result.Instrument, said); why != "" {
			check.Failure = acquisition.Fail(acquisition.IdentityConflict, "%s is another security: %s", symbol, why)
			result.Checks = append(result.Checks, check)
			if check.Provider != source.Yahoo && spellings[check.Provider] == "" {
				// The ticker itself is wrong, and Yahoo, which gives no ISIN, would agree to it.
				return result
			}
			continue
		}
		result.Instrument = result.Instrument.Mapped(said, c.clock(), false)
		result.Checks = append(result.Checks, Check{Provider: check.Provider, Symbol: said.Symbol})
	}
	return result
}

// disagreement is Contradicts, and also refuses a ticker that has passed to another filer.
func disagreement(subject instrument.Instrument, said instrument.Identity) string {
	held, mapped := subject.Mappings[source.SEC]
	if mapped && said.Provider == source.SEC && held.Symbol != said.Symbol {
		return fmt.Sprintf("its CIK is %s, not %s", said.Symbol, held.Symbol)
	}
	return subject.Contradicts(said)
}
