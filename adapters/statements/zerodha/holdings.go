package zerodha

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// Reports add a share's series to its symbol, and marks that point to footnotes.
// MCDOWELL-N and BAJAJ-AUTO are whole symbols.
var symbolTrailer = regexp.MustCompile(`(-(EQ|BE|BZ|BL|SM|ST|SZ|GB|GS|RR|IV|IF|A|B|E|M|MT|T|TS|X|XT|Z|ZP))?[ #*$]*$`)

// eventAbout starts an event about the row's security. Only a fund has spaces in its name.
func eventAbout(row *table.Row, column string) ledger.Event {
	row.Require(column)
	e := ledger.Event{
		Row:    int32(row.Number),
		Symbol: symbolTrailer.ReplaceAllString(row.Code(column), ""),
		ISIN:   row.ISIN("isin"),
	}
	if strings.Contains(e.Symbol, " ") && (e.ISIN == "" || e.ISIN.IsFund()) {
		e.SetDetails(ledger.Details{Listed: ledger.No, NameOnly: e.ISIN == ""})
	}
	return e
}

// ReadHoldings reads Console's holdings statement.
func ReadHoldings(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	marks := []string{"symbol", "quantity_available"}
	// The combined sheet repeats the others.
	at := slices.IndexFunc(sheets, func(s *table.Sheet) bool {
		return strings.EqualFold(s.Name, "Combined") && s.Find(marks...) != nil
	})
	if at >= 0 {
		sheets = sheets[at : at+1]
	}
	return layout.Layout{
		Format: "zerodha-holdings",
		Origin: layout.Origin(broker, ledger.HoldingsStatement),
		What:   "a Zerodha holdings statement",
		Marks:  marks,
		Needs:  []string{"isin", "average_price"},
		Begin: func(r *layout.Reading, t *table.Table) {
			r.ReadDay(t)
			layout.Cover(&r.Origin, segmentsInTitle(t)...)
			r.ClientID = clientID(t.Sheet)
		},
		Row: func(r *layout.Reading, row *table.Row) {
			row.Require("quantity_available")
			// "Quantity Long Term" is a part of these, not more.
			quantity := row.Sum("quantity_available", "quantity_discrepant", "quantity_pledged_margin",
				"quantity_pledged_loan")
			var cost money.Decimal
			// Console knows no price for discrepant units, so its average leaves them out.
			if row.Unsigned("quantity_discrepant").IsZero() {
				cost = quantity.Mul(row.Unsigned("average_price"))
			}
			e := eventAbout(row, "symbol")
			e.Date = r.Day
			addHolding(r, layout.Balance(e, quantity, cost, row.Unsigned("previous_closing_price")))
		},
	}.Read(ctx, sheets)
}

// KiteHoldings is the download from Kite's holdings page, which has neither ISINs nor a date.
var KiteHoldings = layout.Layout{
	Format: "zerodha-kite-holdings",
	Origin: layout.Origin(broker, ledger.HoldingsStatement, ledger.Shares),
	What:   "Kite's holdings",
	Marks:  []string{"instrument", "avg_cost"},
	Needs:  []string{"qty", "ltp"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.ClientID = clientID(t.Sheet)
		r.Undated = true
	},
	Row: func(r *layout.Reading, row *table.Row) {
		row.Require("qty")
		quantity := row.Unsigned("qty")
		cost := row.Unsigned("invested")
		if cost.IsZero() {
			cost = quantity.Mul(row.Unsigned("avg_cost"))
		}
		addHolding(r, layout.Balance(eventAbout(row, "instrument"), quantity, cost, row.Unsigned("ltp")))
	},
}

// addHolding also counts the holding's segment as covered, for a file that has no title to say so.
func addHolding(r *layout.Reading, holding ledger.Event) {
	segment := ledger.Shares
	if holding.Details().Listed == ledger.No {
		segment = ledger.FundUnits
	}
	layout.Cover(&r.Origin, segment)
	r.Add(holding)
}
