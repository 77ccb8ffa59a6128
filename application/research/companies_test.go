package research_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/research"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// shows checks lines of the form "metric period end value unit authority [derived] [was earlier]".
func (r *replica) shows(subject instrument.Instrument, lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		want, got := strings.Fields(line), "nothing"
		for _, f := range r.facts(subject, want[0]).Facts {
			if string(f.PeriodType) != want[1] || f.PeriodEnd.String() != want[2] {
				continue
			}
			assert.Equal(r.t, "nothing", got, "two values for %s", line)
			assert.NotNil(r.t, f.URL, line)
			got = fmt.Sprint(want[0], " ", f.PeriodType, " ", f.PeriodEnd, " ", f.Value, " ", f.Unit, " ", f.Tier)
			if slices.Contains(want, "derived") && f.Derived {
				got += " derived"
			}
			if slices.Contains(want, "was") && len(f.Restated) > 0 {
				got += " was " + f.Restated[len(f.Restated)-1].Value.String()
			}
		}
		if len(want) == 3 {
			line = "nothing"
		}
		assert.Equal(r.t, line, got)
	}
}

func current(all research.Facts, metric string) money.Decimal {
	return money.Must(all.Current[slices.IndexFunc(all.Current, func(c research.Current) bool { return c.Metric == metric })].Value)
}

func TestAnIndianCompanyFromEnsureToAnalysis(t *testing.T) {
	r := newWorld(t, "2026-08-07").start()
	kaveri := r.verified("KAVERI.NS")
	require.Equal(t, instrument.ISIN("INEZ11Z01010"), kaveri.ISIN)
	ensured := r.ensure(kaveri)

	r.shows(kaveri,
		"revenue QUARTERLY 2026-03-31 3000000000 INR OFFICIAL_NSE",
		"pat_including_minorities QUARTERLY 2026-03-31 360000000 INR OFFICIAL_NSE",
		"pat QUARTERLY 2026-03-31 330000000 INR OFFICIAL_NSE",
		"basic_eps QUARTERLY 2026-03-31 6.6 INR OFFICIAL_NSE",
		"revenue ANNUAL 2026-03-31 11000000000 INR OFFICIAL_NSE",
		"operating_cash_flow ANNUAL 2026-03-31 1600000000 INR OFFICIAL_NSE",
		"total_assets AS_AT 2026-03-31 15000000000 INR OFFICIAL_NSE",
		"borrowings AS_AT 2026-03-31 2000000000 INR OFFICIAL_NSE",
		"equity AS_AT 2026-03-31 8000000000 INR OFFICIAL_NSE",
		"revenue QUARTERLY 2024-12-31 2100000000 INR OFFICIAL_NSE",
		"pat QUARTERLY 2024-12-31 220000000 INR OFFICIAL_NSE",
		"price AS_AT 2026-08-07 512.3 INR YAHOO")
	assert.Equal(t, 20, r.facts(kaveri, "price").Total)

	// The two filings are on different bases, so they make no history.
	assert.Equal(t, readiness.Partial, ensured.Of(acquisition.QuarterlyFinancials).Status)
	assert.Equal(t, readiness.ReadyFresh, ensured.Of(acquisition.LatestPrice).Status)
	assert.Nil(t, r.open(kaveri).Analysis(false).Overall)
	analysis := r.open(kaveri).Analysis(true)
	require.Equal(t, "PARTIAL", analysis.Status)
	gearing := analysis.Areas[3].Metrics[0]
	assert.InDelta(t, 25, gearing.Value, 0, "200 crore over 800, where the filing's own ratio says 0.0025")
	assert.Equal(t, "debt_or_borrowings:AS_AT:2026-03-31:CONSOLIDATED", gearing.Sources[0].ID)
}

func TestAnAmericanCompanyFromEnsureToAnalysis(t *testing.T) {
	r := newWorld(t, "2026-04-01").start()
	lantern := r.verified("US:LNTN")
	require.Equal(t, "0009000001 NASDAQ", lantern.Mappings[source.SEC].Symbol+" "+lantern.Exchange)
	ensured := r.ensure(lantern)

	r.shows(lantern,
		"revenue QUARTERLY 2025-06-28 240000000 USD OFFICIAL_REGULATORY",
		"revenue ANNUAL 2025-09-27 940000000 USD OFFICIAL_REGULATORY",
		"revenue QUARTERLY 2025-09-27 250000000 USD OFFICIAL_REGULATORY derived",
		"operating_cash_flow QUARTERLY 2025-06-28 43200000 USD OFFICIAL_REGULATORY derived",
		"eps ANNUAL 2022-09-24 0.66 USD OFFICIAL_REGULATORY was 0.69",
		"net_income ANNUAL 2022-09-24 66000000 USD OFFICIAL_REGULATORY was 69000000")
	assert.Equal(t, 1, r.sec.Requests("companyfacts"), "five requirements share one download")
	assert.Empty(t, ensured.Eligibility.Blocking)
	assert.Equal(t, "FULL", r.open(lantern).Analysis(false).Status)

	before := r.requests()
	assert.Empty(t, r.ensure(lantern).Refresh.Planned, "what was just answered is not asked again, even if it is stale")
	assert.Equal(t, before, r.requests())
}

func TestAEuropeanCompanyFromEnsureToAnalysis(t *testing.T) {
	r := newWorld(t, "2026-03-31").start()
	alpenwerk := r.verified("ALPW.SW")
	r.ensure(alpenwerk)

	r.shows(alpenwerk, "revenue QUARTERLY 2025-12-31 640000000 USD STRUCTURED_FUNDAMENTALS", "operating_cash_flow QUARTERLY 2025-12-31")
	analysis := r.open(alpenwerk).Analysis(true)
	require.Equal(t, "PARTIAL", analysis.Status)
	assert.Equal(t, []acquisition.Requirement{acquisition.ValuationInputs}, analysis.Eligibility.Blocking, "it earns in dollars and trades in francs")
	assert.Contains(t, analysis.Areas[0].Missing, company.PE)
	assert.Equal(t, source.StructuredFundamentals, analysis.Areas[1].Metrics[0].Sources[0].Tier)
}

func TestNSEsFilingsAndQuotes(t *testing.T) {
	r := newWorld(t, "2026-08-07").start()
	ensured := func(symbol string, requirements ...string) instrument.Instrument {
		subject := r.known("NSE:"+symbol, symbols{source.NSE: symbol})
		r.ensure(subject, requirements...)
		return subject
	}
	pattern := func(subject instrument.Instrument, back int) string {
		p := r.facts(subject, "shareholding").Shareholding[back]
		return fmt.Sprintln(p.PeriodEnd, p.Promoter, p.Pledge, *p.PledgeBasis, p.PledgeOfAll, p.AllEncumbrance, p.Encumbered, p.FPI, p.ForeignInstitute, p.DII)
	}
	r.shows(ensured("GHATBANK", "QUARTERLY_FINANCIALS"),
		"interest_earned QUARTERLY 2026-03-31 9000000000 INR OFFICIAL_NSE", "total_income QUARTERLY 2026-03-31 10500000000 INR OFFICIAL_NSE",
		"pat QUARTERLY 2026-03-31 1800000000 INR OFFICIAL_NSE", "basic_eps QUARTERLY 2026-03-31 4.5 INR OFFICIAL_NSE", "gross_npa AS_AT 2026-03-31")
	assert.Equal(t, "2026-06-30 70 0 PERCENT_OF_PROMOTER_HOLDING 0 false 0 2.5 2.5 8\n", pattern(ensured("MALWATEA", "SHAREHOLDING"), 0))

	tapti := ensured("TAPTIPOWER", "SHAREHOLDING")
	assert.Equal(t, "2026-06-30 40 60 PERCENT_OF_PROMOTER_HOLDING 24 false 75 8.5 9 12\n", pattern(tapti, 0))
	assert.Equal(t, "2025-03-31 40 70 PERCENT_OF_PROMOTER_HOLDING 28 true 70 6 6 14\n", pattern(tapti, 1))

	newLeaf := r.facts(ensured("NEWLEAF", "LATEST_PRICE"), "")
	assert.Equal(t, "84.35 84.1 2026-02-20T10:30:00Z",
		fmt.Sprint(newLeaf.LatestPrice.Value, " ", current(newLeaf, "lastTradePrice"), " ", newLeaf.LatestPrice.AsOf.Format(time.RFC3339)))

	r = newWorld(t, "2023-12-01").start()
	assert.Equal(t, "2022-12-31 15 0 PERCENT_OF_PROMOTER_HOLDING 0 false 0 32 32 27\n", pattern(ensured("GHATBANK", "SHAREHOLDING"), 0))
	r.shows(ensured("MALWATEA", "GROWTH"),
		"revenue QUARTERLY 2023-09-30 450000000 INR OFFICIAL_NSE", "revenue HALF_YEARLY 2023-09-30 850000000 INR OFFICIAL_NSE")
}

func TestTheOtherProvidersStatementsAndPrices(t *testing.T) {
	w := newWorld(t, "2026-10-01")
	w.yahoo.Serve("/v8/finance/chart/LNTN", "chart_LNTN_split.json")
	w.yahoo.Answer("quoteSummary/BRMB.L", 404, "")
	r := w.start()
	ensured := func(listing string, mapped symbols, requirements ...string) instrument.Instrument {
		subject := r.known(listing, mapped)
		r.ensure(subject, requirements...)
		return subject
	}
	r.shows(ensured("US:ANDP", symbols{source.SEC: "0009000002"}, "GROWTH"),
		"revenue ANNUAL 2024-12-31 96000000 PEN OFFICIAL_REGULATORY", "revenue ANNUAL 2023-12-31 80000000 PEN OFFICIAL_REGULATORY")
	r.shows(ensured("US:FJRD", symbols{source.Yahoo: "FJRD"}, "GROWTH"),
		"revenue ANNUAL 2024-12-31 560000000 EUR YAHOO", "gross_profit ANNUAL 2024-12-31 175000000 EUR YAHOO")

	lantern := ensured("US:LNTN", symbols{source.Yahoo: "LNTN"}, "GROWTH", "HISTORICAL_PRICE_SERIES")
	r.shows(lantern, "revenue QUARTERLY 2025-06-30 240000000 USD YAHOO", "split AS_AT 2025-06-09 1.5 ratio YAHOO", "dividend AS_AT 2025-06-12 0.125 USD YAHOO")
	assert.Equal(t, 10, r.facts(lantern, "price").Total)
	ensured("US:LNTN", symbols{source.SEC: "0009000001"}, "GROWTH")
	r.shows(lantern, "revenue QUARTERLY 2025-06-28 240000000 USD OFFICIAL_REGULATORY", "revenue QUARTERLY 2025-06-30")

	bramble := r.facts(ensured("BRMB.L", symbols{source.Yahoo: "BRMB.L"}, "VALUATION"), "")
	assert.Equal(t, "4.125 GBP 825000000 2.5",
		fmt.Sprint(bramble.LatestPrice.Value, " ", bramble.LatestPrice.Unit, " ", current(bramble, "marketCap"), " ", current(bramble, "priceToBook").RoundBank(2)))
}
