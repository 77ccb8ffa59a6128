package portfolio_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

const trustUnits = "2022-01-10 BUY 10 ACME for 1000"

func TestARepaymentBelongsToTheUnitsHeldOnItsExDate(t *testing.T) {
	const paid = "2022-06-09 RETURN_OF_CAPITAL ACME for 30"
	for name, c := range map[string]struct {
		data market.Data
		rows []string
	}{
		"by the list":      {ledgertest.Notices("2022-06-01 Repayment Of Debt"), []string{paid}},
		"by the row":       {rows: []string{paid + " ex_date=2022-06-01"}},
		"by a declaration": {rows: []string{paid, "2022-06-09 DECLARE ACME applies_to=RETURN_OF_CAPITAL ex_date=2022-06-01"}},
	} {
		rows := append(c.rows, trustUnits, "2022-06-01 SELL 10 ACME for 1100", "2022-06-03 BUY 5 ACME for 600")
		latest := build(c.data, ledgertest.Typed(rows...)).Latest()
		assert.Empty(t, latest.Gaps, name)
		assert.Equal(t, "970", latest.Disposals[0].Lot.Cost.String(), name)
		assert.Equal(t, []string{"5 ACME for 600 on 2022-06-03"}, ledgertest.OpenLots(latest.Book), name)
	}
}

func TestARepaymentThatTheUnitsDoNotExplainIsAGap(t *testing.T) {
	const paid = "2022-06-09 RETURN_OF_CAPITAL ACME for 30 account=main"
	for name, c := range map[string]struct {
		rows []string
		want gap.Code
	}{
		"sold just before":      {[]string{trustUnits, "2022-06-03 SELL 4 ACME for 440", paid}, gap.ExDateUnknown},
		"added to just before":  {[]string{trustUnits, "2022-06-03 BUY 4 ACME for 440", paid}, gap.ExDateUnknown},
		"sold long before":      {[]string{trustUnits, "2022-02-03 SELL 10 ACME for 990", paid}, gap.RepaymentWithoutUnits},
		"never bought":          {[]string{paid}, gap.RepaymentWithoutUnits},
		"paid on more units":    {[]string{trustUnits, paid + " 15"}, gap.RepaymentWithoutUnits},
		"not price times units": {[]string{trustUnits, paid + " at 2"}, gap.RepaymentWithoutUnits},
	} {
		gaps := build(market.Data{}, ledgertest.Typed(c.rows...)).Latest().Gaps
		require.Len(t, gaps, 1, name)
		assert.Equal(t, c.want, gaps[0].Code, name)
	}
}

func TestARepaymentIsIncomeOfTheDayWhenItWasPaid(t *testing.T) {
	p := build(market.Data{}, ledgertest.Typed(trustUnits, "2022-04-05 RETURN_OF_CAPITAL ACME at 101 ex_date=2022-03-28"))
	income := p.Latest().Receipts(mainAccount, calendar.Always)
	require.Len(t, income, 1)
	assert.Equal(t, "2022-04-05", income[0].Event.Date.String())
	assert.Equal(t, "10", income[0].Gross.String())
}
