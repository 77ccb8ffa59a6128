package nse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"agent-gateway/adapters/providers/nse"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/internal/replay"
)

func saved(t *testing.T, name string) acquisition.Evidence {
	return replay.Saved(t, nse.SavedFiles{}, replay.Recording(t, "nse", name)).Evidence
}

func TestResults(t *testing.T) {
	type line struct {
		metric facts.Metric
		period facts.PeriodType
	}
	for _, filing := range []struct {
		name, end string
		basis     facts.Basis
		want      map[line]string
	}{
		{"integrated_RELIANCE_2026-03_consolidated.xml", "2026-03-31", facts.Consolidated, map[line]string{
			{facts.Revenue, facts.Quarterly}: "2986210000000", {facts.PATWithMinorities, facts.Quarterly}: "205890000000",
			{facts.PAT, facts.Quarterly}: "169710000000", {facts.BasicEPS, facts.Quarterly}: "12.54",
			{facts.Revenue, facts.Annual}: "10756750000000", {facts.OperatingCashFlow, facts.Annual}: "1921130000000",
			{facts.OperatingCashFlow, facts.Quarterly}: "", {facts.OperatingProfit, facts.Quarterly}: "293330000000",
			{facts.TotalAssets, facts.AsAt}: "21781400000000", {facts.Debt, facts.AsAt}: "3744210000000", {facts.Equity, facts.AsAt}: "9040300000000",
		}},
		{"integrated_HDFCBANK_2026-03_consolidated.xml", "2026-03-31", facts.Consolidated, map[line]string{
			{facts.Revenue, facts.Quarterly}: "871825000000", {facts.TotalIncome, facts.Quarterly}: "1169199400000",
			{facts.PAT, facts.Quarterly}: "203507600000", {facts.BasicEPS, facts.Quarterly}: "13.22", {facts.EPS, facts.Quarterly}: "13.18",
			{facts.GrossNPA, facts.AsAt}: "", {facts.EBITDA, facts.Quarterly}: "", {facts.Equity, facts.AsAt}: "5815143600000",
		}},
		{"integrated_SBILIFE_2026-03_standalone.xml.gz", "2026-03-31", facts.Standalone, map[line]string{
			{facts.Revenue, facts.Quarterly}: "276837851000", {facts.PAT, facts.Annual}: "24702998000",
			{facts.EPS, facts.Quarterly}: "8.02", {facts.Equity, facts.AsAt}: "190860013000", {facts.Debt, facts.AsAt}: "0",
		}},
		{"results_ASIANPAINT_2023-09_consolidated.xml", "2023-09-30", facts.Consolidated, map[line]string{
			{facts.Revenue, facts.Quarterly}: "84785700000", {facts.Revenue, facts.HalfYearly}: "176608800000",
		}},
		{"results_RELIANCE_2024-12_standalone.xml", "2024-12-31", facts.Standalone, map[line]string{
			{facts.Revenue, facts.Quarterly}: "1282600000000", {facts.PAT, facts.Quarterly}: "87210000000",
			{facts.Revenue, facts.NineMonths}: "3966450000000", {facts.TotalAssets, facts.AsAt}: "",
		}},
	} {
		evidence := saved(t, filing.name)
		for l, want := range filing.want {
			assert.Equal(t, want, strings.TrimSuffix(replay.Value(evidence, l.metric, l.period, filing.end), " INR"), "%s %v", filing.name, l)
		}
		for _, fact := range evidence.Facts {
			require.Equal(t, filing.basis, fact.Basis)
			require.Len(t, replay.Facts(evidence, fact.Metric, fact.PeriodType, filing.end), 1)
		}
	}
}

func instance(taxonomy string, parts ...string) string {
	return `<x:xbrl xmlns:x="http://www.xbrl.org/2003/instance" xmlns="http://made.up/` + taxonomy + `">` + strings.Join(parts, "") + `</x:xbrl>`
}

// filed writes "Name=value" pairs as the facts of a context.
func filed(context, pairs string) (xml string) {
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		xml += fmt.Sprintf(`<%s contextRef=%q>%s</%[1]s>`, name, context, value)
	}
	return xml
}

func results(quarter, balance string) string {
	return instance("in-capmkt",
		`<x:context id="OneD"><x:period><x:startDate>2026-01-01</x:startDate><x:endDate>2026-03-31</x:endDate></x:period></x:context>`,
		`<x:context id="OneI"><x:period><x:instant>2026-03-31</x:instant></x:period></x:context>`,
		filed("OneD", "Symbol=LENDER "+quarter), filed("OneI", balance))
}

var nbfcResults = results(`NatureOfReportStandaloneConsolidated=Consolidated RevenueFromOperations=900 InterestEarned=700 FinanceCosts=300
	OtherIncome=0 ProfitBeforeTax=260 ProfitLossForPeriod=200 ProfitOrLossAttributableToOwnersOfParent=0`,
	"Assets=9000 DebtSecurities=1000 Borrowings=2000 Deposits=500 SubordinatedLiabilities=50")

func TestLendersAndGeneralInsurers(t *testing.T) {
	value := func(filing string, metric facts.Metric, period facts.PeriodType) string {
		return replay.Value(replay.Saved(t, nse.SavedFiles{}, []byte(filing)).Evidence, metric, period, "2026-03-31")
	}
	assert.Equal(t, "900 INR", value(nbfcResults, facts.Revenue, facts.Quarterly))
	assert.Equal(t, "200 INR", value(nbfcResults, facts.PAT, facts.Quarterly), "a blank cell is filed as 0")
	assert.Equal(t, "3550 INR", value(nbfcResults, facts.Debt, facts.AsAt))
	assert.Empty(t, value(nbfcResults, facts.OperatingProfit, facts.Quarterly))

	const standalone = "NatureOfReportStandaloneConsolidated=Standalone "
	bank := results(standalone+"InterestEarned=700 ProfitLossForThePeriod=90 PercentageOfGrossNpa=0.0133 PercentageOfNpa=0.0043", "")
	assert.Equal(t, "1.33 percent", value(bank, facts.GrossNPA, facts.AsAt))
	assert.Equal(t, "400 INR", value(results(standalone+"PremiumEarned=400 ProfitLossAfterTax=40", ""), facts.Revenue, facts.Quarterly))
}

func pledged(s shareholding.Snapshot, basis shareholding.PledgeBasis, all bool) string {
	for _, pledge := range s.Pledges {
		if pledge.Basis == basis && pledge.AllEncumbrance == all {
			return pledge.Percent.String()
		}
	}
	return "-"
}

func TestShareholdingInEachTaxonomy(t *testing.T) {
	// Promoter; pledged of theirs and of all; encumbered of theirs and of all; FPI; foreign institutions; DII.
	for name, want := range map[string]string{
		"shp_JPPOWER_2026-06.xml": "2026-06-30 24 72.99 17.52 79.2 19.01 6.75 6.76 11.16",
		"shp_JPPOWER_2025-03.xml": "2025-03-31 24 - - 79.2 19.01 6.31 6.31 17.52",
		"shp_3MINDIA_2026-06.xml": "2026-06-30 75 0 0 0 0 3.5 3.5 8.16",
		"shp_INFY_2022-12.xml.gz": "2022-12-31 15.11 0 0 0 0 36.28 36.28 32.75",
	} {
		s := saved(t, name).Shareholding[0]
		assert.Equal(t, want+"\n", fmt.Sprintln(s.PeriodEnd, s.Promoter,
			pledged(s, shareholding.OfPromoterHolding, false), pledged(s, shareholding.OfTotalShares, false),
			pledged(s, shareholding.OfPromoterHolding, true), pledged(s, shareholding.OfTotalShares, true),
			s.FPI, s.ForeignInstitutions, s.DII), name)
	}
}

func pattern(rows string) string {
	xml := filed("OneD", "Symbol=BANK DateOfReport=2022-03-31")
	for row := range strings.FieldsSeq(rows) {
		member, percent, _ := strings.Cut(row, "=")
		xml += fmt.Sprintf(`<x:context id=%q><x:scenario><x:explicitMember dimension="s:CategoryOfShareholdersAxis">s:%[1]sMember</x:explicitMember></x:scenario></x:context>`, member)
		xml += filed(member, "ShareholdingAsAPercentageOfTotalNumberOfShares="+percent)
	}
	return instance("in-bse-shp", xml)
}

func TestWhatAPatternLeavesOutStaysUnknown(t *testing.T) {
	read := func(rows string) shareholding.Snapshot {
		return replay.Saved(t, nse.SavedFiles{}, []byte(pattern(rows))).Evidence.Shareholding[0]
	}
	older := read("ShareholdingPattern=100 PublicShareholding=60 InstitutionsForeignPortfolioInvestor=0.5")
	assert.Equal(t, "0.5", older.FPI.String())
	assert.Nil(t, older.Promoter)
	assert.Nil(t, older.DII)
	assert.Empty(t, older.Pledges)
	assert.Equal(t, "0", read("ShareholdingPattern=1 PublicShareholding=1").Promoter.String())

	_, _, err := nse.SavedFiles{}.ReadSaved([]byte(pattern("PublicShareholding=0.6")), replay.Now)
	assert.ErrorContains(t, err, "scale is unknown")
}

func TestResavedAndDamagedFilings(t *testing.T) {
	original := replay.Recording(t, "nse", "shp_3MINDIA_2026-06.xml")
	want := replay.Saved(t, nse.SavedFiles{}, original)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.Replace(string(original), "UTF-8", "UTF-16", 1)))
	require.NoError(t, err)
	assert.Equal(t, want, replay.Saved(t, nse.SavedFiles{}, wide))
	assert.Equal(t, want, replay.Saved(t, nse.SavedFiles{}, append([]byte("\ufeff"), original...)))

	_, recognised, err := nse.SavedFiles{}.ReadSaved(original[:len(original)/2], replay.Now)
	assert.True(t, recognised && fault.Is(err, fault.Invalid))
	assert.ErrorContains(t, err, "line")
}

func FuzzSavedFiles(f *testing.F) {
	replay.FuzzSaved(f, nse.SavedFiles{}, nbfcResults, equities, pattern("ShareholdingPattern=1 InstitutionsDomestic=0.2"),
		`{"metaData":{"symbol":"A","isinCode":"INE000A01011","closePrice":5},"tradeInfo":{"lastPrice":4},"lastUpdateTime":"20-Feb-2026 16:00:00"}`)
}
