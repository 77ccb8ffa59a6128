package eodhd

import (
	"cmp"
	"maps"
	"slices"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/source"
)

type statement struct {
	Currency          figures.Currency `json:"currency_symbol"`
	Quarterly, Yearly section[map[periodEnd]report]
}

// periodEnd is a report's key.
type periodEnd calendar.Date

func (p *periodEnd) UnmarshalText(text []byte) error {
	if string(text) == "0000-00-00" { // EODHD's unknown date
		return nil
	}
	return (*calendar.Date)(p).UnmarshalText(text)
}

// report is one statement for one period.
type report = figures.Labelled[struct {
	Filed    string           `json:"filing_date"`
	Currency figures.Currency `json:"currency_symbol"`
}]

func (f fundamentals) statements(from source.Provenance) []facts.Fact {
	sheet := figures.Sheet{Basis: facts.UnknownBasis, Source: from}
	read := func(
		s statement, reports map[periodEnd]report, period facts.PeriodType, add func(*figures.Sheet, figures.Lines),
	) {
		for _, end := range slices.Backward(slices.Sorted(maps.Keys(reports))) {
			r := reports[end]
			sheet.End = calendar.Date(end)
			sheet.Period = period
			sheet.Currency = string(cmp.Or(r.Labels.Currency, s.Currency))
			sheet.Source.PublishedAt = upstream.Midnight(r.Labels.Filed)
			if !sheet.End.IsZero() && sheet.Currency != "" && figures.Currency(sheet.Currency).ISO() == sheet.Currency {
				add(&sheet, withoutZeros(r.Lines))
			}
		}
	}
	s := f.Financials.held
	for end := range halfYearly(s.Income.Quarterly.held) {
		delete(s.Income.Quarterly.held, end)
		delete(s.CashFlow.Quarterly.held, end)
	}
	read(s.Income, s.Income.Yearly.held, facts.Annual, addEarnings)
	read(s.Income, s.Income.Quarterly.held, facts.Quarterly, addEarnings)
	read(s.CashFlow, s.CashFlow.Yearly.held, facts.Annual, addCashFlows)
	read(s.CashFlow, s.CashFlow.Quarterly.held, facts.Quarterly, addCashFlows)
	balances := map[periodEnd]report{}
	maps.Copy(balances, s.Balance.Quarterly.held)
	maps.Copy(balances, s.Balance.Yearly.held)
	read(s.Balance, balances, facts.AsAt, addBalances)
	return sheet.Facts
}

// halfYearly finds the "quarters" that no company reported: a half-year split evenly in two,
// or standing six months from its neighbours.
func halfYearly(quarters map[periodEnd]report) map[periodEnd]bool {
	ends := slices.Sorted(maps.Keys(quarters))
	adjacent := func(i, j int) bool {
		const longestQuarter = 120
		return i >= 0 && j < len(ends) && ends[j]-ends[i] <= longestQuarter
	}
	invented := map[periodEnd]bool{}
	for i, end := range ends {
		if len(ends) > 1 && !adjacent(i-1, i) && !adjacent(i, i+1) {
			invented[end] = true
		}
		if adjacent(i-1, i) {
			this := quarters[end].Lines
			previous := quarters[ends[i-1]].Lines
			change := this.Get("totalRevenue").NonZero().Minus(previous.Get("totalRevenue"))
			sameProfit := this["netIncome"].Value.Equal(previous["netIncome"].Value)
			if change.Known && change.Value.IsZero() && sameProfit {
				invented[end] = true
				invented[ends[i-1]] = true
			}
		}
	}
	return invented
}

func addEarnings(sheet *figures.Sheet, lines figures.Lines) {
	sheet.Add(facts.Revenue, lines.Get("totalRevenue"))
	sheet.Add(facts.GrossProfit, lines.Get("grossProfit"))
	sheet.Add(facts.OperatingProfit, lines.Get("operatingIncome"))
	sheet.Add(facts.EBIT, lines.Get("ebit"))
	sheet.Add(facts.EBITDA, lines.Get("ebitda"))
	sheet.Add(facts.FinanceCost, lines.Get("interestExpense").Abs())
	sheet.Add(facts.PBT, lines.Get("incomeBeforeTax"))
	sheet.Add(facts.Tax, lines.Get("incomeTaxExpense"))
	sheet.Add(facts.PAT, lines.Get("netIncome"))
}

func addCashFlows(sheet *figures.Sheet, lines figures.Lines) {
	operating := lines.Get("totalCashFromOperatingActivities")
	capex := lines.Get("capitalExpenditures").Abs()
	sheet.Add(facts.OperatingCashFlow, operating)
	sheet.Add(facts.InvestingCashFlow, lines.Get("totalCashflowsFromInvestingActivities"))
	sheet.Add(facts.FinancingCashFlow, lines.Get("totalCashFromFinancingActivities"))
	sheet.Add(facts.Capex, capex)
	sheet.Add(facts.FreeCashFlow, lines.Get("freeCashFlow").Or(operating.Minus(capex)))
}

func addBalances(sheet *figures.Sheet, lines figures.Lines) {
	longTerm := lines.Get("longTermDebt")
	shortTerm := lines.Get("shortTermDebt", "shortLongTermDebt")
	addedUp := figures.Sum(longTerm, shortTerm).If(longTerm.Known)
	sheet.Add(facts.Debt, lines.Get("shortLongTermDebtTotal").Or(addedUp))
	sheet.Add(facts.Equity, lines.Get("totalStockholderEquity"))
	sheet.Add(facts.Cash, lines.Get("cash", "cashAndEquivalents"))
	sheet.Add(facts.TotalAssets, lines.Get("totalAssets"))
	sheet.Add(facts.TotalLiabilities, lines.Get("totalLiab"))
	sheet.Add(facts.CurrentAssets, lines.Get("totalCurrentAssets"))
	sheet.Add(facts.CurrentLiabilities, lines.Get("totalCurrentLiabilities"))
	sheet.Add(facts.Receivables, lines.Get("netReceivables"))
	sheet.Add(facts.Inventory, lines.Get("inventory"))
}
