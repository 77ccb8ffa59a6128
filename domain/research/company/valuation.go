package company

import (
	"cmp"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
)

// measureValuation prefers a provider's per-share figures: they are for the listed share or receipt,
// in the currency that it trades in, and a filing's need not be.
func (c *Company) measureValuation(m Measures) {
	m[PE] = c.priceOver(cmp.Or(c.perShare(facts.TrailingEPS), c.filedEPS()), facts.TrailingPE)
	m[ForwardPE] = c.priceOver(c.perShare(facts.ForwardEPS), facts.ForwardPE)
	m[EVToEBITDA] = positive(c.snapshot(facts.EVToEBITDA))
	m[PEG] = positive(c.snapshot(facts.PEG))
	if pe := m[PE]; pe != nil {
		m[EarningsYield] = figure(100/pe.Value, pe.Cites)
		growth := positive(c.snapshot(facts.EarningsGrowth))
		if m[PEG] == nil && growth != nil {
			m[PEG] = figure(pe.Value/growth.Value, pe.Cites, growth.Cites)
		}
	}
	marketCap := c.snapshot(facts.MarketCap)
	equity := c.from(facts.AsAt, asReported, facts.Equity)
	m[PriceToBook] = positive(cmp.Or(c.snapshot(facts.PriceToBook), quotient(1, marketCap, equity)))
	m[FCFYield] = cmp.Or(
		quotient(100, c.freeCashFlow(), marketCap),
		quotient(100, c.snapshot(facts.TrailingFCF), marketCap))
}

// quotient divides two sums of money, if they are in one currency.
func quotient(scale float64, part, base *Figure) *Figure {
	if part == nil || base == nil || part.Cites[0].Unit != base.Cites[0].Unit {
		return nil
	}
	return figure(scale*over(part.Value, base.Value), part.Cites, base.Cites)
}

// priceOver returns today's price over earnings, or the provider's own ratio. A loss has no multiple.
func (c *Company) priceOver(earnings *Figure, ratio facts.SnapshotMetric) *Figure {
	price := c.LatestPrice()
	if earnings == nil || price == nil {
		return positive(c.snapshot(ratio))
	}
	multiple := over(c.Splits.Adjusted(*price).InexactFloat64(), earnings.Value)
	return figure(multiple, []Citation{c.CitePrice(*price)}, earnings.Cites)
}

// perShare returns a provider's figure for one share as it is now, if it is in the currency that the share trades in.
func (c *Company) perShare(metric facts.SnapshotMetric) *Figure {
	s := c.Snapshots[metric]
	known := c.snapshot(metric)
	if known == nil || s.Unit != c.Instrument.Currency {
		return nil
	}
	return figure(c.Splits.PerShareNow(s.Value, dayOf(s.Source)).InexactFloat64(), known.Cites)
}

// filedEPS returns the earnings of the last four quarters, or of the last year.
func (c *Company) filedEPS() *Figure {
	var fourQuarters, year *Figure
	rows := c.Book.Series(facts.Quarterly, 4, facts.EPS)
	if rows != nil && rows[0].End()-rows[3].End() <= 3*longestQuarter {
		fourQuarters = &Figure{Cites: CiteRows(rows[:4]...)}
		for _, row := range rows[:4] {
			fourQuarters.Value += c.comparable(row[0])
		}
	}
	if row := c.Book.Latest(facts.Annual, facts.EPS); row != nil {
		year = figure(c.comparable(row[0]), CiteRows(row))
	}
	eps := newest(year, fourQuarters)
	if eps != nil && eps.Cites[0].Unit == c.Instrument.Currency {
		return eps
	}
	return nil
}

// comparable returns a reading's value, with earnings per share restated for the splits since they were published.
func (c *Company) comparable(r facts.Reading) float64 {
	if r.Metric != facts.EPS {
		return number(r)
	}
	known := cmp.Or(r.Source.PublishedAt, r.Source.RetrievedAt)
	if r.Source.PublishedAt.IsZero() && r.Source.Provider.Official() {
		known = r.PeriodEnd.Time() // a filing is as it was made, whenever it was read
	}
	return c.Splits.PerShareNow(r.Value, calendar.DateOf(known)).InexactFloat64()
}

func (c *Company) freeCashFlow() *Figure {
	return newest(
		c.from(facts.Annual, difference, facts.OperatingCashFlow, facts.Capex),
		c.from(facts.Annual, asReported, facts.FreeCashFlow),
	)
}
