package readiness

import (
	"math"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/source"
)

// CatalystWindow is how long an order, a new plant or a piece of guidance counts.
const CatalystWindow = 365 * day

func (a assessor) events(window time.Duration, isType func(news.Type) bool) []company.Citation {
	return company.CiteEvents(a.EventsWithin(window, a.now, func(e news.Event) bool { return isType(e.Type) })...)
}

// searched is a mandatory input that ages from the last search, and that a search which found nothing covers too.
func (a assessor) searched(
	id string, requirement acquisition.Requirement, maxAge time.Duration, found []company.Citation,
) input {
	attempt := a.attempts[requirement]
	checked := attempt.AnsweredAt
	if len(found) > 0 && checked.IsZero() {
		checked = found[0].Source.RetrievedAt
	}
	if len(found) == 0 && !checked.IsZero() {
		found = []company.Citation{{
			ID:     "search:" + string(requirement),
			Kind:   company.EmptySearch,
			AsOf:   checked,
			Source: source.Provenance{Provider: attempt.AnsweredBy, RetrievedAt: checked},
		}}
	}
	return input{id: id, importance: Mandatory, cites: found, fresh: a.now.Sub(checked) <= maxAge}
}

func (a assessor) news() []input {
	current := a.events(news.Window, func(news.Type) bool { return true })
	return []input{a.searched("RELEVANT_CURRENT_EVENT_EVIDENCE", acquisition.CurrentNews, day, current)}
}

func (a assessor) catalysts() []input {
	catalysts := a.events(CatalystWindow, news.Type.IsCatalyst)
	return []input{
		a.searched("MATERIAL_CATALYST_EVIDENCE", acquisition.Catalysts, 30*day, catalysts),
		important("ORDER_BOOK_OR_MAJOR_CONTRACT", a.events(CatalystWindow, news.Type.IsOrder)),
		important("CAPACITY_OR_CAPEX_OR_COMMISSIONING", a.events(CatalystWindow, news.Type.IsCapacity)).
			unless(a.IsSoftware(), "a software firm has no plant"),
		supporting("MANAGEMENT_GUIDANCE", a.events(CatalystWindow, news.Type.IsGuidance)),
	}
}

// governance evidence never expires; only the search for more does.
func (a assessor) governance() []input {
	everFound := a.events(math.MaxInt64, news.Type.IsGovernance)
	return []input{a.searched("GOVERNANCE_EVIDENCE", acquisition.Governance, 365*day, everFound)}
}
