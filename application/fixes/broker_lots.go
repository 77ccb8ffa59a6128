package fixes

import (
	"fmt"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// adviceOnBrokerLots is for a broker's report that differs from a ledger in which no one trade is plainly missing.
func adviceOnBrokerLots(l *ledger.Ledger, g *gap.Gap) []part {
	file := l.Import(g.Event.Import).File
	year := g.Event.Date.FinancialYear()
	s := g.Statement
	var finding string
	switch g.Code {
	case gap.BrokerSalesDiffer:
		finding = fmt.Sprintf("%s sells %s units in FY %s, and the ledger %s. ", file, s.Stated, year, s.Replayed) +
			"Look for a sale that is in the ledger twice, in the wrong account, or only in part."
	case gap.BrokerTermDiffers:
		finding = fmt.Sprintf("%s gives the units sold in FY %s another holding period than the ledger.", file, year)
	default:
		finding = fmt.Sprintf("%s shows a gain of %s in FY %s before charges, and the ledger %s.",
			file, money.Rounded(s.StatedGain), year, money.Rounded(s.ReplayedGain))
	}

	advice := say(finding)
	switch {
	case len(s.Missing) > 0:
		advice = append(advice, " The broker passes over older units that the ledger holds. ",
			"Import the tradebook that sells them, or add the sale or transfer that took them.")
	case g.Code != gap.BrokerSalesDiffer:
		advice = append(advice, " Look for a purchase that is missing or wrong. For splits and bonuses, ",
			clause(refresh), ".")
	}
	return append(advice, ifLedgerIsRight(l, g))
}

func adviceOnBrokerProfit(l *ledger.Ledger, g *gap.Gap) []part {
	finding := fmt.Sprintf("%s shows a result of %s from futures and options in FY %s, and the ledger %s. ",
		l.Import(g.Event.Import).File, money.Rounded(g.Statement.StatedGain), g.Event.Date.FinancialYear(),
		money.Rounded(g.Statement.ReplayedGain))
	advice := say(finding, "Import the account's F&O, currency and commodity tradebooks, ",
		"from the day that the first of those positions was opened.")
	if len(g.Statement.Missing) > 0 {
		return append(advice, " Or import the broker's own figures, which give way to them.")
	}
	return append(advice, ifLedgerIsRight(l, g))
}

// ifLedgerIsRight names the one declaration that closes all of an account's differences with its broker's report.
func ifLedgerIsRight(l *ledger.Ledger, g *gap.Gap) Typed {
	return Typed(fmt.Sprintf(" If the ledger is right and the broker is not, import a DECLARE row dated %s "+
		"with account %s and applies_to %s.",
		g.Event.Date.FinancialYear().End(), l.Account(g.Account).Name, ledger.BrokerLot))
}

func (r *Row) addBrokerFacts(facts gap.BrokerFacts) {
	if facts.Charges.IsPos() {
		r.Charges = facts.Charges.String()
	}
	if facts.STT.IsPos() {
		r.STT = facts.STT.String()
	}
	r.STTPaid = string(facts.STTPaid)
	r.Listed = string(facts.Listed)
	r.Acquisition = string(facts.Acquisition)
	r.RestatedThrough = facts.RestatedThrough.String()
}
