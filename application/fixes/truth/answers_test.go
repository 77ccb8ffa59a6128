package truth_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// investor knows the whole history, and says only what the gateway asks about.
type investor struct {
	*history
	// told are the events that some imported file or row gives.
	told      map[*event]bool
	fetchable []file
}

func isPlaceholder(cell string) bool { return strings.HasPrefix(cell, "<") }

// answer returns what the investor imports in place of a fix's row: nothing, if no true answer fits it.
// A row without a placeholder is imported unseen, and a cell that is filled in already is never corrected.
func (i *investor) answer(asked row) []row {
	if !slices.ContainsFunc(slices.Collect(maps.Values(asked)), isPlaceholder) {
		return []row{asked}
	}
	s := securityOf(asked)
	switch {
	case isPlaceholder(asked["no_trades"]):
		return i.confirmNoTrades(asked)
	case isPlaceholder(asked["actions_checked"]):
		return append(i.untoldRecount(splitShare), filled(asked, row{"actions_checked": "yes"})...)
	case asked["symbol"] == option:
		return filled(asked, row{"date": optionExpiry, "expiry": optionExpiry, "price": fmt.Sprint(i.optionSettled)})
	case asked["type"] == "PRICE":
		return filled(asked, row{"price": fmt.Sprint(closingPrice)})
	case asked["type"] == "DECLARE":
		return filled(asked, i.factsOf(s, asked["date"]))
	case asked["type"] == "BUY" || asked["type"] == "SELL":
		return i.answerTrade(asked, s)
	case s == splitShare && asked["type"] == i.recount.kind:
		i.told[i.recount] = true
		return filled(asked, i.rowOf(i.recount))
	}
	return i.untoldRecount(s)
}

// confirmNoTrades holds back while any file of the accounts has not been fetched.
func (i *investor) confirmNoTrades(asked row) []row {
	for _, f := range i.fetchable {
		if asked["account"] == "" || asked["account"] == f.account {
			return nil
		}
	}
	return filled(asked, row{"no_trades": "yes"})
}

// answerTrade fills in the trade that no file lists. The advice beside such a row also offers an action or a file.
func (i *investor) answerTrade(asked row, s *security) []row {
	recount := i.untoldRecount(s)
	hasFile := slices.ContainsFunc(i.fetchable, func(f file) bool { return f.account == s.account })
	if recount != nil || hasFile {
		return recount
	}
	trades := i.where(func(e *event) bool { return e.security == s && e.kind == asked["type"] && !i.told[e] })
	if len(trades) == 0 {
		return nil
	}
	truth := i.rowOf(trades[0])
	// A row that asks for the quantity takes the whole trade. Any other may cover only a part of it.
	i.told[trades[0]] = isPlaceholder(asked["quantity"])
	truth["acquisition"] = ""
	truth["amount"] = fmt.Sprint(trades[0].units * trades[0].price)
	return filled(asked, truth)
}

func (i *investor) untoldRecount(s *security) []row {
	if s != splitShare || i.told[i.recount] {
		return nil
	}
	i.told[i.recount] = true
	return []row{i.rowOf(i.recount)}
}

// factsOf returns all that could be declared of a security, or of its event on that day.
func (i *investor) factsOf(s *security, day string) row {
	facts := row{"fmv_2018": fmt.Sprint(i.value2018), "asset_class": "LISTED_EQUITY", "stt_paid": "yes"}
	facts["acquisition"] = ""
	if s == fund {
		facts["asset_class"] = "EQUITY_FUND"
	}
	for _, e := range i.where(func(e *event) bool { return e.security == s && e.day == day }) {
		maps.Copy(facts, i.rowOf(e))
	}
	return facts
}

// filled puts the truth in place of each placeholder. It returns no row if the truth lacks one of them.
func filled(asked, truth row) []row {
	answer := maps.Clone(asked)
	for column, cell := range asked {
		if !isPlaceholder(cell) {
			continue
		}
		value, known := truth[column]
		if !known {
			return nil
		}
		answer[column] = value
	}
	return []row{answer}
}

func securityOf(r row) *security {
	for _, s := range securities {
		if strings.EqualFold(r["symbol"], s.symbol) || s.isin != "" && r["isin"] == s.isin {
			return s
		}
	}
	return nil
}

// fetch returns the oldest file of the account that has not been imported.
func (i *investor) fetch(account string) (f file, found bool) {
	at := slices.IndexFunc(i.fetchable, func(f file) bool { return f.account == account })
	if at < 0 {
		return f, false
	}
	f = i.fetchable[at]
	i.fetchable = slices.Delete(i.fetchable, at, at+1)
	return f, true
}
