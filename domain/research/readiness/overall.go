package readiness

import (
	"slices"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/stats"
)

// Critical lists the five requirements that an analysis leans on most.
var Critical = []acquisition.Requirement{
	acquisition.ValuationInputs, acquisition.BusinessQuality, acquisition.BalanceSheet,
	acquisition.QuarterlyFinancials, acquisition.LatestPrice,
}

var freshnessPoints = map[Status]float64{ReadyFresh: 100, ReadyStale: 55, Partial: 40, Conflicting: 20, Refreshing: 20}

// sumUp works out the report's totals. The requirements of one area share its weight equally.
func (r *Report) sumUp() {
	counted := slices.DeleteFunc(slices.Clone(r.Requirements), func(q Requirement) bool { return !q.Status.Counts() })
	inArea := map[Area]float64{}
	for _, q := range counted {
		inArea[q.Area]++
	}
	var overall, critical, tier, freshness stats.Mean
	conflicts := 0.0
	for _, q := range counted {
		weight := q.AreaWeight / inArea[q.Area]
		overall.Add(q.Coverage, weight)
		freshness.Add(freshnessPoints[q.Status], 1)
		if q.Mandatory {
			critical.Add(q.CriticalCoverage, weight)
		}
		if q.Provider != nil {
			tier.Add(q.Provider.Points(), 1)
		}
		if q.Status == Conflicting {
			conflicts++
		}
	}
	r.Completeness = overall.Value()
	r.CriticalCompleteness = critical.Value()
	earned := 0.4*critical.Value() + 0.2*(overall.Value()+tier.Value()+freshness.Value())
	penalty := min(30, 15*conflicts)
	r.ConfidenceScore = stats.Round(max(0, earned-penalty))
	switch {
	case r.ConfidenceScore >= 80:
		r.Confidence = "HIGH"
	case r.ConfidenceScore >= 55:
		r.Confidence = "MEDIUM"
	default:
		r.Confidence = "LOW"
	}
	r.Status = overallStatus(counted)
	r.decideEligibility(counted)
}

func overallStatus(counted []Requirement) Status {
	some := func(status Status, mandatoryOnly bool) bool {
		return slices.ContainsFunc(counted, func(q Requirement) bool {
			return q.Status == status && (q.Mandatory || !mandatoryOnly)
		})
	}
	switch {
	case some(Conflicting, true):
		return Conflicting
	case some(Refreshing, false):
		return Refreshing
	case some(Failed, true):
		return Failed
	case slices.ContainsFunc(counted, func(q Requirement) bool { return q.Status != ReadyFresh }):
		return Partial
	default:
		return ReadyFresh
	}
}

func (r *Report) decideEligibility(counted []Requirement) {
	e := Eligibility{Blocking: []acquisition.Requirement{}}
	for _, q := range counted {
		if q.Mandatory && !q.Status.Ready() {
			e.Blocking = append(e.Blocking, q.ID)
		}
	}
	usable := func(id acquisition.Requirement) bool {
		status := r.Of(id).Status
		return status.Ready() || status == Partial
	}
	usables := slices.DeleteFunc(slices.Clone(Critical), func(id acquisition.Requirement) bool { return !usable(id) })
	disputed := slices.ContainsFunc(Critical, func(id acquisition.Requirement) bool {
		return r.Of(id).Status == Conflicting
	})

	e.Full = r.CriticalCompleteness >= 80 && len(e.Blocking) == 0
	e.Partial = r.CriticalCompleteness >= 50 && len(usables) >= 3 && usable(acquisition.LatestPrice) && !disputed
	switch {
	case e.Full:
		e.Reason = "every mandatory requirement is ready"
	case e.Partial:
		e.Reason = "some mandatory requirements are not ready; a partial analysis is possible, and signals HOLD at best"
	default:
		e.Reason = "even a partial analysis needs a price, half the mandatory inputs, and two of valuation, " +
			"business quality, balance sheet and quarterly results, none of them in dispute"
	}
	r.Eligibility = e
	for i, q := range r.Requirements {
		if e.Partial && slices.Contains(e.Blocking, q.ID) {
			r.Requirements[i].Actions = append(q.Actions, "RUN_PARTIAL_ANALYSIS")
		}
	}
}
