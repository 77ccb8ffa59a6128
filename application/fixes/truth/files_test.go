package truth_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// file is something to import, and the events that it lists.
type file struct {
	name, text string
	account    string
	events     []*event
}

const (
	clientLine       = "Client ID,XZ0009\n"
	tradebookColumns = "symbol,isin,trade_date,exchange,segment,series,trade_type,quantity,price,trade_id"
	closingPrice     = 250
)

// tradebook is Zerodha's for one year. Like the CSV download, it does not say which days were asked for.
func (h *history) tradebook(year int, without []*event) file {
	f := file{name: fmt.Sprintf("tradebook-XZ0009-EQ-%d.csv", year), account: demat, text: tradebookColumns + "\n"}
	for id, e := range h.events {
		if e.account != demat || !e.isTrade() || e.year() != year || slices.Contains(without, e) {
			continue
		}
		f.events = append(f.events, e)
		f.text += fmt.Sprintf("%s,%s,%s,NSE,EQ,EQ,%s,%d,%d,%d\n",
			e.symbol, h.isinOn(e.security, e.day), e.day, strings.ToLower(e.kind), e.units, e.price, 1000+id)
	}
	return f
}

func (h *history) optionsTradebook(withExpiry bool) file {
	expiry := ""
	if withExpiry {
		expiry = optionExpiry
	}
	text := fmt.Sprintf("%s,expiry_date\n%s,,%s,NSE,FO,,buy,%d,%d,9000,%s\n",
		tradebookColumns, option, optionBoughtOn, optionUnits, h.optionPaid, expiry)
	return file{name: "tradebook-XZ0009-FO.csv", text: text, account: demat}
}

func (h *history) holdingsStatement() file {
	text := clientLine + "Equity Holdings Statement as on " + lastDay + "\n" +
		"Symbol,ISIN,Quantity Available,Average Price,Previous Closing Price\n"
	held := h.figures().held
	for _, s := range securities {
		position := held[s.symbol]
		if s.account == demat && position.Units > 0 {
			text += fmt.Sprintf("%s,%s,%d,%.4f,%d\n",
				s.symbol, h.isinOn(s, lastDay), position.Units, position.Cost/float64(position.Units), closingPrice)
		}
	}
	return file{name: "holdings-XZ0009.csv", text: text, account: demat}
}

// taxPnL gives each lot in the units of the day of its sale, as the broker does.
func (h *history) taxPnL(year int) file {
	text := fmt.Sprintf("%sTradewise Exits from %s to %s\nEquity\n", clientLine, firstDayOf(year), lastDayOf(year)) +
		"Symbol,ISIN,Entry Date,Exit Date,Quantity,Buy Value,Sell Value\n"
	for _, x := range h.figures().exits {
		if x.sale.account == demat && x.sale.year() == year {
			text += fmt.Sprintf("%s,%s,%s,%s,%d,%.2f,%d\n", x.sale.symbol, h.isinOn(x.sale.security, x.sale.day),
				x.boughtOn, x.sale.day, x.units, float64(x.units)*x.cost, x.units*x.sale.price)
		}
	}
	return file{name: fmt.Sprintf("taxpnl-XZ0009-%d.csv", year), text: text, account: demat}
}

// cas is casparser's JSON for some years. It opens with the units that were held before them.
func (h *history) cas(from, to int) file {
	type object = map[string]any
	f := file{name: fmt.Sprintf("cas-%d-%d.json", from, to), account: folio}
	f.events = h.where(func(e *event) bool { return e.security == fund && from <= e.year() && e.year() <= to })
	opening := h.figuresBefore(firstDayOf(from)).held[fund.symbol].Units
	balance := opening
	var rows []object
	for _, e := range f.events {
		row := object{"date": e.day, "description": "Purchase", "type": "PURCHASE", "nav": e.price}
		units := e.units
		if e.kind == "SELL" {
			units = -units
			row["description"] = "Redemption"
			row["type"] = "REDEMPTION"
		}
		balance += units
		maps.Copy(row, object{"units": units, "amount": units * e.price, "balance": balance})
		rows = append(rows, row)
		if e.kind == "SELL" {
			rows = append(rows, object{"date": e.day, "description": "STT Paid", "type": "STT_TAX", "amount": "0.01"})
		}
	}
	scheme := object{
		"scheme": fund.symbol, "isin": fund.isin, "open": opening, "close": balance, "transactions": rows,
		"valuation": object{"date": lastDayOf(to), "nav": closingPrice},
	}
	text, _ := json.Marshal(object{ // Maps of strings and numbers cannot fail.
		"statement_period": object{"from": firstDayOf(from), "to": lastDayOf(to)},
		"folios":           []object{{"folio": "7001 / 12", "schemes": []object{scheme}}},
	})
	f.text = string(text)
	return f
}

// row is one of a ledger CSV, by column.
type row map[string]string

func (h *history) rowOf(e *event) row {
	r := row{"date": e.day, "type": e.kind, "symbol": e.symbol}
	if !e.isTrade() {
		r["ratio"] = fmt.Sprint(e.ratio, ":1")
		if e.kind == "DEMERGER" {
			maps.Copy(r, row{"to_symbol": childShare.symbol, "to_isin": childShare.isin})
			r["cost_share"] = fmt.Sprint(e.costShare)
		}
		return r
	}
	maps.Copy(r, row{"account": e.account, "quantity": fmt.Sprint(e.units), "price": fmt.Sprint(e.price)})
	if e.security == foreign {
		maps.Copy(r, row{"asset_class": "FOREIGN_EQUITY", "currency": "USD", "fx_rate": fmt.Sprint(e.rate)})
	} else {
		maps.Copy(r, row{"isin": h.isinOn(e.security, e.day), "stt_paid": "yes"})
	}
	return r
}

func ledgerCSV(rows []row) string {
	all := row{}
	for _, r := range rows {
		maps.Copy(all, r)
	}
	columns := slices.Sorted(maps.Keys(all))
	records := [][]string{columns}
	for _, r := range rows {
		record := make([]string, len(columns))
		for i, column := range columns {
			record[i] = r[column]
		}
		records = append(records, record)
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // A Builder cannot fail.
	return text.String()
}
