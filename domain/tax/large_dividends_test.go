package tax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

func dividendFrom(class instrument.Class, day string, amount int64) rows {
	return rows{event(ledger.Dividend, day, 1, amount).Of("PAYER-" + string(class)).As(class)}
}

func TestCompaniesDividendsAboveTenLakhWereTaxed(t *testing.T) {
	listed := dividendFrom(instrument.ListedEquity, "2019-08-01", 1_000_000)
	unlisted := dividendFrom(instrument.UnlistedEquity, "2020-03-31", 500_000)
	fund := dividendFrom(instrument.EquityFund, "2019-08-01", 2_000_000)

	assert.Equal(t, "0", liability(t, 2019, oldRegime(0), listed, fund).TotalIncome.String())

	got := liability(t, 2019, oldRegime(1_000_000), listed, unlisted, fund)
	assert.Equal(t, "1500000", got.TotalIncome.String())
	assert.Equal(t, "169000", got.Total.String(), "1,12,500 on the salary, 50,000 on the dividends, and cess")

	got = liability(t, 2019, oldRegime(4_900_000), listed, unlisted)
	assert.Equal(t, "133250", got.Surcharge.String(), "the dividends take the income past 50 lakh")

	c := caseWith(dividendFrom(instrument.ListedEquity, "2018-08-01", 1_600_000))
	c.Profiles[2018] = oldRegime(0)
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2018: -200_000})
	got = assess(t, c, 2018).Liability
	assert.Equal(t, "62400", got.Total.String(), "neither the loss nor the basic exemption lowers it")
	assert.Equal(t, "200000", got.CarryForward.Business.String())

	got = liability(t, 2020, oldRegime(0), dividendFrom(instrument.ListedEquity, "2020-04-01", 1_500_000))
	assert.Equal(t, "0", got.SpecialTax.String(), "from FY 2020-21 they are at slab rates")
}

func TestAPayersClassIsAskedOnlyIfItCouldPassTheLimit(t *testing.T) {
	gapsWith := func(amount int64) []gap.Code {
		c := caseWith(dividendFrom(instrument.ListedEquity, "2019-08-01", 900_000),
			dividendFrom(instrument.Unclassified, "2019-09-02", amount))
		c.Profiles[2019] = oldRegime(0)
		return codes(assess(t, c, 2019).TotalTaxGaps())
	}
	assert.Empty(t, gapsWith(100_000))
	assert.Equal(t, []gap.Code{gap.DividendPayerUnknown}, gapsWith(100_001))
}
