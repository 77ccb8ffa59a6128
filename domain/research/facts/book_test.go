package facts_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

func revenue(provider source.Provider, value string, changes ...func(*facts.Fact)) facts.Fact {
	fact := evidence.Fact(provider, facts.Revenue, facts.Quarterly, "2026-06-30", value)
	for _, change := range changes {
		change(&fact)
	}
	return fact
}

func filedOn(day string) func(*facts.Fact) {
	return func(f *facts.Fact) { f.Source.PublishedAt = calendar.MustDate(day).Time() }
}

func readLater(by time.Duration) func(*facts.Fact) {
	return func(f *facts.Fact) { f.Source.RetrievedAt = f.Source.RetrievedAt.Add(by) }
}

func imported(f *facts.Fact)   { f.Source.Imported = true }
func standalone(f *facts.Fact) { f.Basis = facts.Standalone }

func TestOneValueForEachPeriod(t *testing.T) {
	weekEarlier := func(f *facts.Fact) { f.PeriodEnd -= 2 }
	for name, c := range map[string]struct {
		versions        []facts.Fact
		want            string
		restated, rival string
	}{
		"a regulator beats a vendor":       {versions: []facts.Fact{revenue(source.EODHD, "1"), revenue(source.SEC, "2")}, want: "2"},
		"the exchange beats a vendor":      {versions: []facts.Fact{revenue(source.NSE, "1"), revenue(source.EODHD, "2", filedOn("2026-08-01"))}, want: "1"},
		"ends two days apart are one":      {versions: []facts.Fact{revenue(source.Yahoo, "1"), revenue(source.SEC, "2", weekEarlier)}, want: "2"},
		"consolidated before standalone":   {versions: []facts.Fact{revenue(source.NSE, "1", standalone), revenue(source.NSE, "2")}, want: "2"},
		"authority before basis":           {versions: []facts.Fact{revenue(source.Yahoo, "1"), revenue(source.NSE, "2", standalone)}, want: "2"},
		"a later filing restates":          {[]facts.Fact{revenue(source.SEC, "2", filedOn("2026-08-09")), revenue(source.SEC, "1", filedOn("2026-08-01"), readLater(time.Hour))}, "2", "1", ""},
		"an undated source corrects":       {[]facts.Fact{revenue(source.Yahoo, "1"), revenue(source.Yahoo, "2", readLater(time.Minute))}, "2", "1", ""},
		"a saved file corrects nothing":    {[]facts.Fact{revenue(source.Yahoo, "1"), revenue(source.Yahoo, "2", imported, readLater(99*time.Hour))}, "1", "2", ""},
		"two saved files tie":              {[]facts.Fact{revenue(source.Yahoo, "1", imported), revenue(source.Yahoo, "2", imported, readLater(time.Hour))}, "1", "", "2"},
		"equal authorities disagree":       {[]facts.Fact{revenue(source.YahooMCP, "1"), revenue(source.Yahoo, "2", readLater(time.Minute))}, "1", "", "2"},
		"equal values are never a dispute": {versions: []facts.Fact{revenue(source.YahooMCP, "1.0"), revenue(source.Yahoo, "1")}, want: "1"},
	} {
		t.Run(name, func(t *testing.T) {
			readings := facts.NewBook(c.versions).Readings()
			require.Len(t, readings, 1)
			var restated, rival string
			for _, earlier := range readings[0].Restated {
				restated += earlier.Value.String()
			}
			if readings[0].Rival != nil {
				rival = readings[0].Rival.Value.String()
			}
			assert.Equal(t, []string{c.want, c.restated, c.rival}, []string{readings[0].Value.String(), restated, rival})
		})
	}
}

var anyVersions = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) facts.Fact {
	fact := revenue(rapid.SampledFrom(evidence.Providers).Draw(t, "provider"), "0")
	fact.Metric = rapid.SampledFrom([]facts.Metric{facts.Revenue, facts.PAT}).Draw(t, "metric")
	fact.PeriodEnd -= calendar.Date(91*rapid.IntRange(0, 3).Draw(t, "quarter") + rapid.IntRange(0, 4).Draw(t, "drift"))
	fact.Basis = rapid.SampledFrom([]facts.Basis{facts.Consolidated, facts.Standalone, facts.UnknownBasis}).Draw(t, "basis")
	fact.Unit = rapid.SampledFrom([]string{"INR", "USD"}).Draw(t, "unit")
	fact.Value = money.Int(rapid.Int64Range(1, 4).Draw(t, "value"))
	fact.Derived, fact.Source.Imported = rapid.Bool().Draw(t, "derived"), rapid.Bool().Draw(t, "imported")
	fact.Source.RetrievedAt = evidence.Now.Add(time.Duration(rapid.IntRange(0, 60).Draw(t, "read")) * time.Hour)
	if day := rapid.IntRange(0, 3).Draw(t, "filed"); day > 0 {
		fact.Source.PublishedAt = evidence.Now.AddDate(0, 0, -day)
	}
	return fact
}), 1, 40)

func TestNoOrderOfArrivalLetsAWeakerSourceDisplaceAStronger(t *testing.T) {
	strength := []source.Authority{"SEARCH", "YAHOO", "STRUCTURED_FUNDAMENTALS", "OFFICIAL_NSE", "OFFICIAL_REGULATORY"}
	rank := func(f facts.Fact) int { return slices.Index(strength, f.Source.Provider.Authority()) }
	rapid.Check(t, func(t *rapid.T) {
		versions := anyVersions.Draw(t, "versions")
		readings := facts.NewBook(versions).Readings()
		for _, version := range versions {
			covering := slices.DeleteFunc(slices.Clone(readings), func(r facts.Reading) bool {
				return r.Metric != version.Metric || !facts.SamePeriod(r.PeriodEnd, version.PeriodEnd)
			})
			require.Len(t, covering, 1)
			require.GreaterOrEqual(t, rank(covering[0].Fact), rank(version))
		}
		shuffled := facts.NewBook(rapid.Permutation(versions).Draw(t, "order")).Readings()
		require.Len(t, shuffled, len(readings))
		for _, reading := range readings {
			other := shuffled[slices.IndexFunc(shuffled, func(r facts.Reading) bool {
				return r.Metric == reading.Metric && facts.SamePeriod(r.PeriodEnd, reading.PeriodEnd)
			})]
			require.Equal(t, rank(reading.Fact), rank(other.Fact))
			if reading.Rival == nil && other.Rival == nil {
				require.Equal(t, reading.Value, other.Value, "only a tie that is reported may depend on the order")
			}
		}
	})
}

func TestASeriesNeverMixesBasesOrCurrencies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := facts.NewBook(anyVersions.Draw(t, "versions")).Series(facts.Quarterly, 1, facts.Revenue, facts.PAT)
		for i, row := range rows {
			for _, reading := range row {
				require.Equal(t, rows[0][0].Basis, reading.Basis)
				require.Equal(t, rows[0][0].Unit, reading.Unit)
				require.True(t, facts.SamePeriod(row.End(), reading.PeriodEnd))
			}
			require.True(t, i == 0 || row.End() < rows[i-1].End()-7)
		}
	})
}

func TestASeriesIsTheMostRecentThatIsLongEnough(t *testing.T) {
	official := evidence.Series(facts.Revenue, facts.Annual, "2026-03-31", "12")
	vendor := evidence.Series(facts.Revenue, facts.Annual, "2026-03-31", "11", "10", "9")
	for i := range vendor {
		vendor[i].Basis, vendor[i].Source.Provider = facts.UnknownBasis, source.Yahoo
	}
	abandoned := evidence.Series(facts.Debt, facts.AsAt, "2018-03-31", "5")
	book := facts.NewBook(slices.Concat(official, vendor, abandoned))

	assert.Equal(t, "12", book.Latest(facts.Annual, facts.Revenue)[0].Value.String())
	assert.Equal(t, "11", book.Series(facts.Annual, 3, facts.Revenue)[0][0].Value.String())
	assert.Nil(t, book.Latest(facts.AsAt, facts.Debt), "a line that ended years ago no longer describes the company")
}

func TestValuesScaleByTheirDeclaredUnitOnly(t *testing.T) {
	for unit, want := range map[string]string{
		"INR crore": "125000000 INR", "inr_lakhs": "1250000 INR", "USD million": "12500000 USD", "GBp": "0.125 GBP", "GBX": "0.125 GBP",
		"GBP": "12.5 GBP", "%": "12.5 percent", "ratio": "12.5 ratio",
	} {
		value, whole := facts.InWholeUnits(money.Must("12.5"), unit)
		assert.Equal(t, want, value.String()+" "+whole, unit)
	}
}

func TestSynonymsAndBalancesShareOneIdentity(t *testing.T) {
	for name, want := range map[string]facts.Metric{
		"total_revenue": facts.Revenue, "Net Income": facts.PAT, "net_profit": facts.PAT, "total_debt": facts.Debt,
		"interest_expense": facts.FinanceCost, "total_cash": facts.Cash, "OPERATING_INCOME": facts.OperatingProfit,
	} {
		got, _ := facts.MetricNamed(name)
		assert.Equal(t, want, got, name)
	}
	assert.Equal(t, facts.AsAt, evidence.Fact(source.Yahoo, facts.Equity, facts.Annual, "2026-03-31", "1").Normalised().PeriodType)
}
