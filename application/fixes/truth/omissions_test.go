package truth_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// papers is what the investor brings of a history.
type papers struct {
	*history
	random *rand.Rand

	// forgottenYears have tradebooks that were not downloaded. They can be fetched.
	forgottenYears []int
	// unlisted are events that no file lists, such as an allotment. They can only be typed.
	unlisted []*event
	// blankColumns are left out of the ledger CSV.
	blankColumns []string

	casFrom, casTo int
	taxPnLYears    []int
	noStatement    bool
	noSettlement   bool
	noExpiry       bool
}

// omission takes one kind of fact out of the papers.
type omission struct {
	name string
	omit func(p *papers)
}

// A fact is taken out only where some trace of it stays in the store, since nothing could notice it otherwise.
// The comment on each says what the trace is.
var omissions = []omission{
	// A year that no file reaches, and the closing statement.
	{"a year's tradebook", func(p *papers) { p.forget(firstYear + 1 + p.random.IntN(2)) }},
	// Sales without purchases, and the closing statement.
	{"the first tradebooks", func(p *papers) { p.forget(2017, firstYear) }},
	// Years that no file reaches.
	{"the last tradebook and the statement", func(p *papers) {
		p.forget(lastYear)
		p.noStatement = true
	}},
	// The closing statement, which has more units or fewer.
	{"a purchase", func(p *papers) { p.unlistOne("BUY", oldShare) }},
	{"a sale", func(p *papers) { p.unlistOne("SELL", childShare, oldShare) }},
	{"a purchase before a split or bonus", func(p *papers) { p.unlistFirstPurchase(splitShare) }},
	{"a sale near a split or bonus", func(p *papers) { p.unlistOne("SELL", splitShare) }},
	{"a purchase before a demerger", func(p *papers) { p.unlistFirstPurchase(parentShare) }},
	{"a split or bonus", func(p *papers) { p.unlisted = append(p.unlisted, p.recount) }},
	// The foreign holding is sold whole, so its last sale finds too few units.
	{"a typed purchase", func(p *papers) { p.unlistFirstPurchase(foreign) }},
	// The opening balance.
	{"the start of the CAS", func(p *papers) { p.casFrom = firstYear + 1 + p.random.IntN(2) }},
	// Years that no file reaches.
	{"the end of the CAS", func(p *papers) { p.casTo = lastYear - 1 }},
	// The Tax P&L, which lists that year's sales.
	{"the tradebook behind a Tax P&L", func(p *papers) {
		p.forget(lastYear)
		p.noStatement = true
		p.taxPnLYears = []int{lastYear}
	}},
	// Both the Tax P&L and the closing statement, which must not each ask for it.
	{"a sale that two statements show", func(p *papers) {
		sales := p.where(func(e *event) bool { return e.kind == "SELL" && e.account == demat })
		last := sales[len(sales)-1]
		p.unlisted = append(p.unlisted, last)
		p.taxPnLYears = []int{last.year()}
	}},
	// The rest leave the row that needs the fact.
	{"a demerger's cost share", blank("cost_share")},
	{"the 2018 value", blank("fmv_2018")},
	{"the fund's class", blank("asset_class")},
	{"the evidence of STT", blank("stt_paid")},
	{"the exchange rates", blank("fx_rate")},
	{"the word that actions are complete", blank("actions_checked")},
	{"a settlement price", func(p *papers) { p.noSettlement = true }},
	{"a day of expiry", func(p *papers) {
		p.noSettlement = true
		p.noExpiry = true
	}},
}

func blank(column string) func(*papers) {
	return func(p *papers) { p.blankColumns = append(p.blankColumns, column) }
}

func newPapers(random *rand.Rand) *papers {
	return &papers{history: newHistory(random), random: random, casFrom: firstYear, casTo: lastYear}
}

func (p *papers) forget(years ...int) { p.forgottenYears = append(p.forgottenYears, years...) }

// unlistOne takes a trade of the first of the securities that has one.
func (p *papers) unlistOne(kind string, among ...*security) {
	for _, s := range among {
		trades := p.where(func(e *event) bool { return e.kind == kind && e.security == s })
		if len(trades) > 0 {
			p.unlisted = append(p.unlisted, trades[p.random.IntN(len(trades))])
			return
		}
	}
}

func (p *papers) unlistFirstPurchase(s *security) {
	p.unlisted = append(p.unlisted, p.where(func(e *event) bool { return e.security == s })[0])
}

// files returns those that the investor imports at first, and those that the broker or registrar could still supply.
func (p *papers) files() (brought, fetchable []file) {
	for year := 2017; year <= lastYear; year++ {
		tradebook := p.tradebook(year, p.unlisted)
		switch {
		case len(tradebook.events) == 0:
		case slices.Contains(p.forgottenYears, year):
			fetchable = append(fetchable, tradebook)
		default:
			brought = append(brought, tradebook)
		}
	}
	// The statement is the only trace of an unlisted trade or action.
	if !p.noStatement || len(p.unlisted) > 0 || slices.Contains(p.forgottenYears, firstYear) {
		brought = append(brought, p.holdingsStatement())
	}
	for _, year := range p.taxPnLYears {
		brought = append(brought, p.taxPnL(year))
	}
	if p.casFrom != firstYear || p.casTo != lastYear {
		fetchable = append(fetchable, p.cas(firstYear, lastYear))
	}
	return append(brought, p.optionsTradebook(!p.noExpiry), p.cas(p.casFrom, p.casTo), p.ownLedger()), fetchable
}

// ownLedger has all that no broker's or registrar's file says.
func (p *papers) ownLedger() file {
	f := file{name: "ledger.csv", account: typed}
	f.events = p.where(func(e *event) bool {
		return (e.account == typed || !e.isTrade()) && !slices.Contains(p.unlisted, e)
	})
	var rows []row
	for _, e := range f.events {
		rows = append(rows, p.rowOf(e))
	}
	rows = append(rows, row{"date": lastDay, "type": "PRICE", "symbol": typedShare.symbol, "price": "250"})
	if !p.noSettlement {
		rows = append(rows, row{
			"date":   optionExpiry,
			"type":   "PRICE",
			"symbol": option,
			"price":  fmt.Sprint(p.optionSettled),
		})
	}
	for _, r := range rows {
		for _, column := range p.blankColumns {
			if column != "asset_class" {
				delete(r, column)
			}
		}
	}
	declare := func(column, value string, r row) {
		if !slices.Contains(p.blankColumns, column) {
			r["type"] = "DECLARE"
			r[column] = value
			rows = append(rows, r)
		}
	}
	declare("fmv_2018", fmt.Sprint(p.value2018), row{
		"date":   "2018-01-31",
		"symbol": oldShare.symbol,
		"isin":   oldShare.isin,
	})
	declare("asset_class", "EQUITY_FUND", row{"date": lastDay, "isin": fund.isin})
	declare("actions_checked", "yes", row{"date": lastDay})
	f.text = ledgerCSV(rows)
	return f
}
