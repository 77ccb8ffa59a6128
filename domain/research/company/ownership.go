package company

import (
	"slices"

	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/money"
)

func (c *Company) measureOwnership(m Measures) {
	if len(c.Shareholding) == 0 {
		return
	}
	latest := c.Shareholding[0]
	held := func(category string, percent money.Decimal) *Figure {
		return figure(percent.InexactFloat64(), []Citation{citeHolding(latest, category, percent)})
	}
	if latest.Promoter != nil {
		m[PromoterHolding] = held("promoter", *latest.Promoter)
	}
	if pledge, ok := latest.Pledged(); ok {
		m[Pledge] = held("pledge", pledge.Percent)
	}

	quarters := slices.DeleteFunc(slices.Clone(c.Shareholding), func(s shareholding.Snapshot) bool {
		return !s.AtQuarterEnd()
	})
	if len(quarters) < 2 || quarters[0].PeriodEnd-quarters[1].PeriodEnd > longestQuarter {
		return
	}
	now := quarters[0]
	then := quarters[1]
	moved := func(category string, to, from *money.Decimal) *Figure {
		if to == nil || from == nil {
			return nil
		}
		cites := []Citation{citeHolding(now, category, *to), citeHolding(then, category, *from)}
		return figure(to.Sub(*from).InexactFloat64(), cites)
	}
	m[PromoterChange] = moved("promoter", now.Promoter, then.Promoter)
	m[FPIChange] = moved("fii_fpi", now.FPI, then.FPI)
	m[DIIChange] = moved("dii", now.DII, then.DII)
}
