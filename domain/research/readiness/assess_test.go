package readiness_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/demo"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/remedy"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

type attempts = map[acquisition.Requirement]acquisition.Attempt

// wellKnown returns complete evidence on a manufacturer, or with bank set on a bank.
func wellKnown(bank bool) (acquisition.Evidence, readiness.Activity) {
	_, findings := demo.Research(evidence.Now)
	found, activity := findings[map[bool]int{true: 1}[bank]], readiness.Activity{Attempts: attempts{}}
	for _, attempt := range found.Attempts {
		activity.Attempts[attempt.Requirement] = attempt
	}
	return found.Evidence, activity
}

func assess(market string, e acquisition.Evidence, activity readiness.Activity, later time.Duration) readiness.Report {
	return readiness.Assess(company.New(evidence.Kaveri(market), e), activity, evidence.Now.Add(later))
}

func TestEvidenceGoesStaleAtItsOwnPace(t *testing.T) {
	const day = 24 * time.Hour
	e, activity := wellKnown(false)
	require.Equal(t, readiness.ReadyFresh, assess("NSE", e, activity, 0).Status)
	// The latest quarter ended 45 days ago, and the year and its balance sheet 136 days ago.
	for requirement, lasts := range map[acquisition.Requirement]time.Duration{
		acquisition.LatestPrice: 15 * time.Minute, acquisition.PriceHistory: 36 * time.Hour, acquisition.ValuationInputs: day,
		acquisition.CurrentNews: day, acquisition.SectorMacro: day, acquisition.Catalysts: 30 * day, acquisition.Governance: 365 * day,
		acquisition.QuarterlyFinancials: 134 * day, acquisition.Growth: 134 * day, acquisition.Shareholding: 95 * day,
		acquisition.BalanceSheet: 134 * day, acquisition.BusinessQuality: 353 * day,
	} {
		assert.Equal(t, readiness.ReadyFresh, assess("NSE", e, activity, lasts).Of(requirement).Status, requirement)
		assert.Equal(t, readiness.ReadyStale, assess("NSE", e, activity, lasts+min(lasts/10, day)).Of(requirement).Status, requirement)
	}
	assert.True(t, assess("NSE", e, activity, 400*day).Eligibility.Full, "stale evidence is still evidence")
}

func TestStatusesInOrderOfPrecedence(t *testing.T) {
	failed := acquisition.Attempt{Outcome: acquisition.Failed, Setbacks: []acquisition.Setback{{Code: acquisition.Timeout, Message: "NSE was slow"}}}
	rival := evidence.Fact(source.NSE, facts.Revenue, facts.Quarterly, "2026-06-30", "5")
	disputed := []facts.Fact{rival, rival}
	disputed[1].Value = money.Int(6)
	report := assess("NSE", acquisition.Evidence{Facts: append(disputed, evidence.Series(facts.Equity, facts.AsAt, "2026-03-31", "1")...)},
		readiness.Activity{
			Attempts:   attempts{acquisition.LatestPrice: failed, acquisition.BalanceSheet: failed, acquisition.CurrentNews: failed},
			Refreshing: []acquisition.Requirement{acquisition.CurrentNews},
		}, 0)

	for requirement, want := range map[acquisition.Requirement]readiness.Status{
		acquisition.CurrentNews: readiness.Refreshing, acquisition.QuarterlyFinancials: readiness.Conflicting,
		acquisition.LatestPrice: readiness.Failed, acquisition.PriceHistory: readiness.Missing, acquisition.BalanceSheet: readiness.Partial,
	} {
		assert.Equal(t, want, report.Of(requirement).Status, requirement)
	}
	assert.Equal(t, readiness.Conflicting, report.Status)
	assert.Equal(t, "no DEBT; NSE was slow", *report.Of(acquisition.BalanceSheet).MissingReason)
	assert.InDelta(t, 30, report.Of(acquisition.BalanceSheet).Coverage, 0, "equity is 3 of the inputs' 10 points")
	assert.Contains(t, *report.Of(acquisition.QuarterlyFinancials).ConflictReason, "both 5 and 6")
	assert.False(t, report.Eligibility.Partial)
}

func TestWhatDoesNotApplyDoesNotBlock(t *testing.T) {
	e, activity := wellKnown(true)
	bank := assess("NSE", e, activity, 0)
	assert.Equal(t, readiness.NotApplicable, bank.Of(acquisition.Catalysts).Status)
	assert.NotContains(t, bank.Of(acquisition.BusinessQuality).Missing, "ROCE")
	assert.True(t, bank.Eligibility.Full)

	e, activity = wellKnown(false)
	delete(activity.Attempts, acquisition.Governance)
	european := assess("XETR", e, activity, 0)
	assert.Equal(t, readiness.Unsupported, european.Of(acquisition.Shareholding).Status)
	assert.Equal(t, readiness.Unsupported, european.Of(acquisition.Governance).Status)
	assert.True(t, european.Eligibility.Full)
}

func TestASearchThatFindsNothingIsAnAnswer(t *testing.T) {
	e, activity := wellKnown(false)
	e.Events = nil
	assert.True(t, assess("NSE", e, activity, 0).Eligibility.Full)

	unsearched := assess("NSE", e, readiness.Activity{}, 0)
	assert.Equal(t, []acquisition.Requirement{acquisition.CurrentNews, acquisition.Governance}, unsearched.Eligibility.Blocking)
	assert.True(t, unsearched.Eligibility.Partial)
	assert.Contains(t, unsearched.Of(acquisition.CurrentNews).Actions, "RUN_PARTIAL_ANALYSIS")
}

func TestAQuoteDoesNotFreshenAHistoryWithAGap(t *testing.T) {
	e, activity := wellKnown(false)
	e.Prices = slices.Delete(e.Prices, 1, 20)
	report := assess("NSE", e, activity, 0)
	assert.Equal(t, readiness.ReadyFresh, report.Of(acquisition.LatestPrice).Status)
	assert.Equal(t, readiness.ReadyStale, report.Of(acquisition.PriceHistory).Status)
}

func TestSelectTakesRequirementsAndAreas(t *testing.T) {
	chosen, err := readiness.Select([]string{"price_technical", "LATEST_PRICE", "GROWTH_FACTS"})
	require.NoError(t, err)
	assert.Equal(t, []acquisition.Requirement{acquisition.LatestPrice, acquisition.PriceHistory, acquisition.Growth}, chosen)

	_, err = readiness.Select([]string{"LATEST_PRICE", "get_quote"})
	assert.Equal(t, "UNKNOWN_RESEARCH_REQUIREMENT", fault.From(err).Code)
}

func TestFetchingIsTheNextStepUnlessProvidersHaveFailed(t *testing.T) {
	failed := acquisition.Attempt{Outcome: acquisition.Failed}
	activity := readiness.Activity{Attempts: attempts{acquisition.LatestPrice: failed}}
	report := assess("NSE", acquisition.Evidence{}, activity, 0)

	neverAsked := report.Of(acquisition.BalanceSheet)
	assert.Equal(t, "no DEBT or EQUITY", *neverAsked.MissingReason)
	assert.Equal(t, remedy.Step{Action: remedy.FetchEvidence, Listing: report.Listing}, neverAsked.Next)
	assert.Zero(t, report.Of(acquisition.LatestPrice).Next)
}
