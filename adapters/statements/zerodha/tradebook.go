// Package zerodha reads the files of Zerodha's Console.
package zerodha

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

const broker = "zerodha"

// tradeForTrade lists the NSE series and BSE groups in which every trade settles by delivery.
var tradeForTrade = []string{"BE", "BZ", "ST", "SZ", "T", "XT", "MT", "TS", "Z", "ZP"}

// ReadTradebook reads every sheet that holds a tradebook.
func ReadTradebook(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	statement := ports.Statement{Format: "zerodha-tradebook", Origin: layout.Origin(broker, ledger.Tradebook)}
	recognised := false
	var periods []calendar.Span
	for _, sheet := range sheets {
		t := sheet.Find("trade_date", "trade_type", "symbol")
		if t == nil {
			continue
		}
		if err := t.Need("a Zerodha tradebook", "exchange", "segment", "quantity", "price", "trade_id"); err != nil {
			return statement, err
		}
		recognised = true
		statement.ClientID = clientID(sheet)
		layout.Cover(&statement.Origin, segmentsInTitle(t)...)
		periods = append(periods, t.StatedPeriod())
		// The workbook leaves the heading of its last column blank.
		if sheet.Name != "" || sheet.Beside("Client ID") != "" {
			t.Unheaded("expiry_date")
		}
		if t.Has("order_execution_time") {
			t.TrustSlashes("trade_date") // tradeMoment checks it against that column.
		}
		statement.Events = slices.Grow(statement.Events, t.Size())
		if err := t.Rows(ctx, func(row *table.Row) { readRow(row, &statement) }); err != nil {
			return statement, err
		}
	}
	if !recognised {
		return statement, ports.ErrUnrecognised
	}
	statement.Origin.Period = layout.CommonPeriod(periods)
	err := countInUnits(sheets[0].File, &statement)
	return statement, err
}

func readRow(row *table.Row, statement *ports.Statement) {
	if row.IsRemark() {
		statement.Ignored = append(statement.Ignored, ports.IgnoredRow{Row: row.Number, Why: table.Remark})
		return
	}
	row.Require("symbol", "trade_date", "exchange", "segment", "trade_type", "trade_id")
	segment, known := segmentsByCode[row.Code("segment")]
	if !known {
		row.Fail("segment", "%q is not one of EQ, MF, FO, CDS and COM", row.Text("segment"))
	}
	layout.Cover(&statement.Origin, segment)
	statement.Events = append(statement.Events, fill(row, segment))
}

func fill(row *table.Row, segment ledger.Segment) ledger.Event {
	tradeID := row.ID("trade_id")
	e := ledger.Event{
		Row:      int32(row.Number),
		Type:     ledger.Type(row.Code("trade_type")),
		Symbol:   row.Code("symbol"),
		ISIN:     row.ISIN("isin"),
		Exchange: row.Code("exchange"),
		Quantity: row.Positive("quantity"),
		Price:    row.Positive("price"),
	}
	if e.Type != ledger.Buy && e.Type != ledger.Sell {
		row.Fail("trade_type", "%q is neither buy nor sell", row.Text("trade_type"))
	}
	e.Date, e.Time = tradeMoment(row)
	switch segment {
	case ledger.Shares:
		share(row, &e)
	case ledger.FundUnits:
		// Coin's orders pass through BSE, but the fund itself issues and redeems the units.
		e.Price = e.Price.RoundHAZ(4)
		e.SetDetails(ledger.Details{Listed: ledger.No, Delivery: true})
	case ledger.Derivatives:
		contract(row, &e)
	}
	e.Amount = money.Paise(e.Quantity.Mul(e.Price))
	e.Sequence, _ = strconv.ParseInt(tradeID, 10, 64)
	// A trade id is unique only within a day, an exchange and a security. Excel damages order ids, so they are no help.
	e.Key = e.Exchange + "|" + segmentInKey[segment] + "|" + e.Date.String() + "|" + e.Symbol + "|" + tradeID
	return e
}

func share(row *table.Row, e *ledger.Event) {
	series := row.Code("series")
	// AWL-BE is AWL in another series, but MCDOWELL-N is a whole symbol.
	e.Symbol = strings.TrimSuffix(e.Symbol, "-"+series)
	// Console prints prices with a float's noise: 2125.300049 is 2125.30.
	e.Price = money.Paise(e.Price)
	details := ledger.Details{Delivery: slices.Contains(tradeForTrade, series)}
	if e.Type == ledger.Buy && row.Code("auction") == "TRUE" {
		details.Acquisition = ledger.Auction
	}
	e.SetDetails(details)
}

func contract(row *table.Row, e *ledger.Event) {
	// Currency contracts move in quarters of a paisa.
	places := uint8(2)
	segment := row.Code("segment")
	if segment == "CDS" || segment == "BCD" {
		places = 4
	}
	e.Price = e.Price.RoundHAZ(places)
	expiry := row.Date("expiry_date")
	if !expiry.IsZero() && expiry < e.Date {
		row.Fail("expiry_date", "%s is before the trade on %s; write dates as YYYY-MM-DD", expiry, e.Date)
	}
	e.SetDetails(ledger.Details{Derivative: true, Expiry: expiry})
}

// tradeMoment trusts the execution time when the trade date has day and month the other way round:
// Excel rewrites dates in the local order but leaves that column's text alone.
func tradeMoment(row *table.Row) (calendar.Date, calendar.TimeOfDay) {
	date := row.Date("trade_date")
	executed, at := row.Moment("order_execution_time")
	if executed != date && !executed.IsZero() {
		year, month, day := date.Time().Date()
		otherYear, otherMonth, otherDay := executed.Time().Date()
		if year == otherYear && int(month) == otherDay && day == int(otherMonth) {
			return executed, at
		}
	}
	return date, at
}

var (
	clientInName = regexp.MustCompile(`(?i)^(?:[a-z]+[-_ ])+([a-z]{2}\d{4}|[a-z]{3}\d{3})(?:[^a-z0-9]|$)`)
	yearInName   = regexp.MustCompile(`(?i)^(FY|AY|CY|EQ|FO|MF)2\d{3}$`)
)

// clientID is in a workbook's title rows. A CSV has it only in its name.
func clientID(sheet *table.Sheet) string {
	if id := sheet.Beside("Client ID"); id != "" {
		return strings.ToUpper(id)
	}
	match := clientInName.FindStringSubmatch(sheet.File)
	if match != nil && !yearInName.MatchString(match[1]) {
		return strings.ToUpper(match[1])
	}
	return ""
}
