package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// Reference is what exchanges and banks say, as far as one user's ledger needs it.
type Reference struct {
	// ActionsCovered is the days that NSE's main list of corporate actions covers, in order.
	// Unchecked speaks for one security.
	ActionsCovered []market.Span
	// Rates is SBI's TT buying rate in rupees, by currency, in date order.
	Rates map[string][]Quote
}

// Span is the days from From to To, both included.
type Span market.Span

// Query says which reference data the records need.
func (r Records) Query() (query market.Query) {
	symbols := map[string]bool{}
	isins := map[instrument.ISIN]bool{}
	names := map[string]bool{}
	currencies := map[string]bool{}
	for _, batch := range r.Batches {
		for i := range batch.Events {
			e := &batch.Events[i]
			isins[e.ISIN] = true
			if e.Particulars == nil {
				symbols[e.Symbol] = true
			} else if given := e.Particulars; !given.Derivative {
				symbols[e.Symbol] = true
				symbols[given.ToSymbol] = true
				isins[given.ToISIN] = true
				currencies[given.Currency] = true
				names[e.Symbol] = names[e.Symbol] || given.NameOnly
			}
		}
	}
	for symbol := range symbols {
		if names[symbol] || strings.Contains(symbol, " ") {
			query.Names = append(query.Names, symbol)
		}
	}
	delete(symbols, "")
	delete(isins, "")
	delete(currencies, "")
	query.Symbols = slices.Collect(maps.Keys(symbols))
	query.ISINs = slices.Collect(maps.Keys(isins))
	query.Currencies = slices.Collect(maps.Keys(currencies))
	return query
}

func (l *Ledger) inform(directory *market.Directory, today calendar.Date) {
	l.Reference = Reference{ActionsCovered: directory.BoardCoverage(), Rates: directory.Rates()}
	l.takeListedActions(today)
	l.boundRestatements()
	l.applyListed(today)
	slices.SortStableFunc(l.actionDoubts, func(a, b Doubt) int { return cmp.Compare(a.Date, b.Date) })
	for _, s := range l.Securities {
		s.rates = l.Reference.Rates[s.Currency]
		s.takeValue2018()
		l.watchRenumbering(s, today)
	}
}

func (l *Ledger) listedDoubts(through calendar.Date) []Doubt {
	end, _ := slices.BinarySearchFunc(l.actionDoubts, through+1, func(d Doubt, day calendar.Date) int {
		return cmp.Compare(d.Date, day)
	})
	return l.actionDoubts[:end]
}

// Unchecked returns the first days of held on which a corporate action in the security could have
// gone unseen: neither a list nor the user's declaration covers them.
func (l *Ledger) Unchecked(security *Security, held Span) (Span, bool) {
	held.From = max(held.From, l.actionsChecked+1, security.actionsChecked+1)
	gap, found := market.Span(held).FirstGap(security.Official.Covered)
	return Span(gap), found
}

// rateLastsDays bridges weekends and bank holidays.
const rateLastsDays = 7

// RateOn returns the currency's rate on day, or the last one before it if the bank published none that day.
func (r Reference) RateOn(currency string, day calendar.Date) (money.Decimal, bool) {
	return recentRate(r.Rates[currency], day)
}

func recentRate(rates market.Series, day calendar.Date) (money.Decimal, bool) {
	rate, known := rates.On(day)
	if !known || day-rate.Date > rateLastsDays {
		return money.Zero, false
	}
	return rate.Price, true
}

// TaxRate returns the rupees per unit of the event's currency for an amount that arose on day:
// the row's own fx_rate, or else the rate on the last day of the month before (Rule 115).
func (l *Ledger) TaxRate(e *Event, day calendar.Date) (money.Decimal, bool) {
	if e.Currency() == Rupees {
		return money.Int(1), true
	}
	if stated := e.Given().FXRate; stated.IsPos() {
		return stated, true
	}
	return l.Reference.RateOn(e.Currency(), day.AddDays(-day.Time().Day()))
}
