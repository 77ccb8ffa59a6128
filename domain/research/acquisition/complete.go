package acquisition

import (
	"slices"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
)

// Completes reports whether one answer is enough to end the requirement's route.
// A list (prices, news, events) must have at least minimumItems.
func (e Evidence) Completes(requirement Requirement, minimumItems int) bool {
	switch requirement {
	case LatestPrice:
		return len(e.Prices) > 0
	case PriceHistory:
		return len(e.Prices) >= minimumItems
	case ValuationInputs:
		return len(e.Prices) > 0 &&
			(e.hasFact(facts.EPS) || slices.ContainsFunc(e.Snapshots, func(s facts.Snapshot) bool {
				return s.Metric == facts.TrailingEPS || s.Metric == facts.ForwardEPS
			}))
	case BusinessQuality:
		return e.hasHistory(facts.Annual, facts.Revenue, facts.PAT) && e.hasFact(
			facts.OperatingCashFlow, facts.FreeCashFlow, facts.ROE, facts.ProfitMargin,
			facts.OperatingMargin, facts.EBITDA)
	case Growth:
		return slices.ContainsFunc([]facts.PeriodType{facts.Annual, facts.Quarterly}, func(
			period facts.PeriodType,
		) bool {
			return e.hasHistory(period, facts.Revenue, facts.PAT) || e.hasHistory(period, facts.Revenue, facts.EPS)
		})
	case BalanceSheet:
		return e.hasFact(facts.Debt) && e.hasFact(facts.Equity)
	case QuarterlyFinancials:
		return e.hasHistory(facts.Quarterly, facts.Revenue, facts.PAT)
	case CurrentNews:
		return len(e.News) >= minimumItems
	case Catalysts:
		return len(e.Events) >= minimumItems &&
			!slices.ContainsFunc(e.Events, func(e news.Event) bool { return !e.Type.IsCatalyst() })
	case Shareholding:
		return slices.ContainsFunc(e.Shareholding, shareholding.Snapshot.Exact)
	case SectorMacro:
		return slices.ContainsFunc(e.Profiles, func(p facts.Profile) bool { return p.Sector != "" })
	default:
		return false
	}
}

func (e Evidence) hasFact(anyOf ...facts.Metric) bool {
	return slices.ContainsFunc(e.Facts, func(f facts.Fact) bool { return slices.Contains(anyOf, f.Metric) })
}

// hasHistory reports whether each metric has two periods of this type, on one basis.
func (e Evidence) hasHistory(period facts.PeriodType, metrics ...facts.Metric) bool {
	for _, metric := range metrics {
		first := map[facts.Basis]calendar.Date{}
		if !slices.ContainsFunc(e.Facts, func(f facts.Fact) bool {
			if f.Metric != metric || f.PeriodType != period {
				return false
			}
			if first[f.Basis].IsZero() {
				first[f.Basis] = f.PeriodEnd
			}
			return first[f.Basis] != f.PeriodEnd
		}) {
			return false
		}
	}
	return true
}
