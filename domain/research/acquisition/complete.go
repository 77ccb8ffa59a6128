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
		return len(e.Prices) > 0 && e.hasEarnings()
	case BusinessQuality:
		return e.hasHistory(facts.Annual, facts.Revenue, facts.PAT) && e.hasFact(signsOfQuality...)
	case Growth:
		return e.showsGrowth(facts.Annual) || e.showsGrowth(facts.Quarterly)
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

// signsOfQuality are the metrics of which any one, beside revenue and profit, shows how well a business earns.
var signsOfQuality = []facts.Metric{
	facts.OperatingCashFlow, facts.FreeCashFlow, facts.ROE, facts.ProfitMargin, facts.OperatingMargin, facts.EBITDA,
}

func (e Evidence) hasEarnings() bool {
	isEPS := func(s facts.Snapshot) bool { return s.Metric == facts.TrailingEPS || s.Metric == facts.ForwardEPS }
	return e.hasFact(facts.EPS) || slices.ContainsFunc(e.Snapshots, isEPS)
}

func (e Evidence) showsGrowth(period facts.PeriodType) bool {
	return e.hasHistory(period, facts.Revenue, facts.PAT) || e.hasHistory(period, facts.Revenue, facts.EPS)
}

func (e Evidence) hasFact(anyOf ...facts.Metric) bool {
	return slices.ContainsFunc(e.Facts, func(f facts.Fact) bool { return slices.Contains(anyOf, f.Metric) })
}

// hasHistory reports whether each metric has two periods of this type, on one basis.
func (e Evidence) hasHistory(period facts.PeriodType, metrics ...facts.Metric) bool {
	for _, metric := range metrics {
		if !e.hasTwoPeriods(period, metric) {
			return false
		}
	}
	return true
}

func (e Evidence) hasTwoPeriods(period facts.PeriodType, metric facts.Metric) bool {
	firstEnd := map[facts.Basis]calendar.Date{}
	for _, f := range e.Facts {
		if f.Metric != metric || f.PeriodType != period {
			continue
		}
		if firstEnd[f.Basis].IsZero() {
			firstEnd[f.Basis] = f.PeriodEnd
		}
		if firstEnd[f.Basis] != f.PeriodEnd {
			return true
		}
	}
	return false
}
