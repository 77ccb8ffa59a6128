package yahoomcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

const fetchTimeout = 30 * time.Second

// call runs a tool. The result's exchange and currency are what Yahoo lists, never an echo of the arguments.
func (s *Server) call(ctx context.Context, t tool, args arguments) (result, error) {
	// Callers share requests to Yahoo, so one that hangs up must not cancel them for the others.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fetchTimeout)
	defer cancel()
	listing, err := s.listing(ctx, strings.ToUpper(args.VerifiedYahooSymbol))
	if err != nil {
		return result{}, err
	}
	now := time.Now().UTC().Truncate(time.Second)
	r := result{
		SchemaVersion:      schemaVersion,
		GlobalInstrumentID: args.GlobalInstrumentID,
		Symbol:             listing.Symbol,
		AdapterVersion:     adapterVersion,
		Source:             "Yahoo Finance",
		Exchange:           listing.Exchange,
		Currency:           figures.Currency(listing.Currency),
		RetrievedAt:        moment{now},
	}
	field := r.conflict(acquisition.Command{
		InstrumentID: instrument.ID(args.GlobalInstrumentID),
		Symbol:       args.VerifiedYahooSymbol,
		Exchange:     args.Exchange,
		Currency:     args.Currency,
	})
	exchange, covered := instrument.ExchangeNamed(listing.Exchange)
	if covered && exchange.Region != args.Region {
		field = "region"
	}
	if field != "" {
		return result{}, acquisition.Fail(acquisition.IdentityConflict,
			"the %s differs: Yahoo lists %s on %s in %s", field, listing.Symbol, listing.Exchange, listing.Currency)
	}
	evidence, err := s.fetch(ctx, t.datasets, acquisition.Request{
		Instrument: instrument.Instrument{Exchange: listing.Exchange, Currency: listing.Currency},
		Symbol:     listing.Symbol,
		From:       calendar.DateOf(now).AddDays(-args.LookbackDays),
		Now:        now,
	})
	// Part of the answer is worth having, unless Yahoo's replies were about different securities.
	nothingCame := err != nil && len(t.datasets) == 1
	if nothingCame || acquisition.Is(err, acquisition.IdentityConflict) {
		return result{}, err
	}
	if !t.fill(&r, evidence, args) {
		noData := acquisition.Fail(acquisition.Incomplete, "Yahoo has no such data for %s", listing.Symbol)
		return result{}, cmp.Or[error](err, noData)
	}
	r.AsOf.Time = cmp.Or(r.AsOf.Time, now)
	return r, nil
}

func (s *Server) listing(ctx context.Context, symbol string) (instrument.Identity, error) {
	if listing, held := s.listings.Get(symbol); held {
		return listing, nil
	}
	listing, err, _ := s.flights.Do(symbol, func() (any, error) { return s.yahoo.Identify(ctx, symbol) })
	if err == nil {
		s.listings.Add(symbol, listing.(instrument.Identity))
	}
	return listing.(instrument.Identity), err
}

// fetch asks for the datasets together, and returns all that came with the first error.
func (s *Server) fetch(
	ctx context.Context, datasets []acquisition.Dataset, request acquisition.Request,
) (all acquisition.Evidence, err error) {
	found := make([]any, len(datasets))
	failures := make([]error, len(datasets))
	var fetches sync.WaitGroup
	for i, dataset := range datasets {
		own := request
		own.Dataset = dataset
		fetches.Go(func() {
			found[i], failures[i], _ = s.flights.Do(fmt.Sprintln(own.Symbol, dataset, own.From), func() (any, error) {
				return s.yahoo.Fetch(ctx, own)
			})
		})
	}
	fetches.Wait()
	for _, evidence := range found {
		all.Add(evidence.(acquisition.Evidence))
	}
	return all, cmp.Or(failures...)
}
