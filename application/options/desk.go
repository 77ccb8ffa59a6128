// Package options answers questions about an investor's futures and options, and runs the Council.
package options

import (
	"cmp"
	"context"
	"slices"

	"agent-gateway/application/fixes"
	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/domain/options"
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/corporate"
	"agent-gateway/domain/shared/market"
	"agent-gateway/ports"
)

// Desk replays users' options books against the stored settlements.
type Desk struct {
	books     *ledgers.Books
	market    ports.OptionsMarket
	reference ports.ReferenceReader
	clock     ports.Clock
}

// NewDesk returns a Desk.
func NewDesk(
	books *ledgers.Books, market ports.OptionsMarket, reference ports.ReferenceReader, clock ports.Clock,
) *Desk {
	return &Desk{books: books, market: market, reference: reference, clock: clock}
}

// bookOn is the key that a day's book is cached under.
type bookOn calendar.Date

// BookOf returns the ledger's book as of today, with stored settlements applied.
// It can be cached with the ledger, since storing a settlement changes the revision too.
func (d *Desk) BookOf(ctx context.Context, replay *ledgers.Replay) (*book.Book, error) {
	today := d.clock.Today()
	return ledgers.Cached(replay, bookOn(today), func() (*book.Book, error) {
		b, err := d.replay(ctx, replay.Ledger, today)
		if err != nil {
			return nil, err
		}
		return b.CheckedAgainst(replay.Ledger, replay.Sources.BrokerReports(replay.Ledger)), nil
	})
}

// Filter is embedded in the input of a tool that reads the book.
type Filter struct {
	Account    string `json:"account,omitempty"`
	Taxpayer   string `json:"taxpayer,omitempty"`
	Underlying string `json:"underlying,omitempty"`
}

// view is a book with the accounts that a Filter names.
type view struct {
	*book.Book
	replay   *ledgers.Replay
	accounts ledger.Selection
}

func (d *Desk) open(ctx context.Context, user access.User, filter Filter, day calendar.Date) (view, error) {
	replay, accounts, err := d.books.Select(ctx, user, ledgers.Filter{
		Account:  filter.Account,
		Taxpayer: filter.Taxpayer,
	})
	if err != nil {
		return view{}, err
	}
	var b *book.Book
	if day == d.clock.Today() {
		b, err = d.BookOf(ctx, replay)
	} else {
		b, err = d.replay(ctx, replay.Ledger, day)
	}
	if err == nil && filter.Underlying != "" {
		b, err = b.On(options.UnderlyingOf(filter.Underlying))
	}
	return view{Book: b, replay: replay, accounts: accounts}, err
}

func (d *Desk) replay(ctx context.Context, l *ledger.Ledger, day calendar.Date) (*book.Book, error) {
	underlyings := book.Underlyings(l)
	if len(underlyings) == 0 {
		return book.Replay(l, nil, nil, day), nil
	}
	published, err := d.market.Expiries(ctx, underlyings)
	if err != nil {
		return nil, err
	}
	data, err := d.reference.Reference(ctx, market.Query{Symbols: underlyings})
	if err != nil {
		return nil, err
	}
	adjustments := adjustmentsOf(market.NewDirectory(data), underlyings)
	return book.Replay(l, published, adjustments, day), nil
}

// adjustmentsOf finds the corporate actions for which the exchange changes open contracts.
func adjustmentsOf(directory *market.Directory, underlyings []string) book.Adjustments {
	changesContracts := func(t corporate.Terms) bool { return t.Kind.AltersLots() || t.Kind == corporate.KindRights }
	adjustments := book.Adjustments{}
	for _, underlying := range underlyings {
		profile := directory.Profile(market.Named(underlying, ""))
		for _, notice := range profile.Notices {
			if slices.ContainsFunc(notice.Terms(), changesContracts) {
				adjustments[underlying] = append(adjustments[underlying], notice.ExDate)
			}
		}
	}
	return adjustments
}

func (v view) account(h *book.Holding) string { return v.replay.Account(h.Account).Name }

// fixFor explains an unresolved holding.
func (v view) fixFor(h *book.Holding) fixes.Fix {
	return fixes.For(v.replay.Ledger, h.Gap(), v.replay.Account(h.Account).Taxpayer)
}

func (v view) notes() note.List {
	if len(v.Fills) == 0 {
		return note.List{{
			Code: note.NoneRecorded,
			Text: "The ledger has no futures or options. Bring in an F&O tradebook with: agent-gateway import FILE",
		}}
	}
	return note.List{}
}

// withDefaultLimit lowers the default page for a list of large rows.
func withDefaultLimit(page registry.Page, rows int) registry.Page {
	page.Limit = cmp.Or(page.Limit, &rows)
	return page
}
