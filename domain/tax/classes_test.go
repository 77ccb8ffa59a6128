package tax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/internal/taxtest"
)

func TestTermSectionAndRateByClassAndDate(t *testing.T) {
	const (
		listed   = ledger.Yes
		unlisted = ledger.No
		unsaid   = ledger.Unknown
	)
	for _, c := range []struct {
		class        instrument.Class
		listing      ledger.Answer
		bought, sold string
		want         string
	}{
		{instrument.ListedEquity, unsaid, "2024-01-10", "2024-07-22", "SHORT 111A 15%"},
		{instrument.ListedEquity, unsaid, "2024-01-10", "2024-07-23", "SHORT 111A 20%"},
		{instrument.ListedEquity, unsaid, "2023-07-21", "2024-07-22", "LONG 112A 10%"},
		{instrument.ListedEquity, unsaid, "2023-07-21", "2024-07-23", "LONG 112A 12.5%"},
		{instrument.ListedEquity, unlisted, "2023-07-21", "2024-07-23", "SHORT 45"},
		{instrument.EquityFund, unsaid, "2023-09-10", "2024-09-09", "SHORT 111A 20%"},
		{instrument.EquityFund, unsaid, "2023-09-10", "2024-09-11", "LONG 112A 12.5%"},

		{instrument.BusinessTrust, unsaid, "2022-01-10", "2024-07-22", "SHORT 111A 15%"},
		{instrument.BusinessTrust, unsaid, "2021-01-10", "2024-07-22", "LONG 112A 10%"},
		{instrument.BusinessTrust, unsaid, "2023-01-10", "2024-07-23", "LONG 112A 12.5%"},

		{instrument.UnlistedEquity, unsaid, "2022-08-10", "2024-07-22", "SHORT 45"},
		{instrument.UnlistedEquity, unsaid, "2022-07-10", "2024-07-22", "LONG 112 20%"},
		{instrument.ForeignEquity, unsaid, "2022-08-10", "2024-07-23", "SHORT 45"},
		{instrument.ForeignEquity, unsaid, "2022-07-10", "2024-07-23", "LONG 112 12.5%"},

		{instrument.DebtFund, unlisted, "2022-01-10", "2024-07-22", "SHORT 45"},
		{instrument.DebtFund, unlisted, "2021-01-10", "2024-07-22", "LONG 112 20%"},
		{instrument.DebtFund, unlisted, "2023-03-31", "2026-01-12", "LONG 112 12.5%"},
		{instrument.DebtFund, unlisted, "2023-04-01", "2026-01-12", "SHORT 50AA"},
		{instrument.LowEquityFund, listed, "2023-04-01", "2025-03-31", "SHORT 50AA"},
		{instrument.LowEquityFund, listed, "2023-04-01", "2025-04-01", "LONG 112 12.5%"},
		{instrument.HybridFund, listed, "2023-06-01", "2024-09-02", "LONG 112 12.5%"},
		{instrument.HybridFund, unlisted, "2023-06-01", "2024-09-02", "SHORT 45"},
		{instrument.HybridFund, unsaid, "2024-06-01", "2024-09-02", "SHORT 45"},
		{instrument.HybridFund, unsaid, "2022-06-01", "2024-09-02", "LONG 112 12.5%"},

		{instrument.ListedBond, unsaid, "2024-01-10", "2024-07-22", "SHORT 45"},
		{instrument.ListedBond, unsaid, "2023-01-10", "2024-07-22", "LONG 112 10%"},
		{instrument.ListedBond, unsaid, "2023-01-10", "2024-07-23", "LONG 112 12.5%"},
		{instrument.ListedBond, unlisted, "2022-01-10", "2024-07-22", "SHORT 45"},
		{instrument.ListedBond, unlisted, "2020-01-10", "2024-07-22", "LONG 112 20%"},
		{instrument.ListedBond, unlisted, "2020-01-10", "2024-07-23", "SHORT 50AA"},
		{instrument.MarketLinkedDebenture, listed, "2020-01-10", "2023-04-01", "SHORT 50AA"},
		{instrument.SGB, unsaid, "2023-01-10", "2024-07-23", "LONG 112 12.5%"},

		{instrument.VDA, unsaid, "2022-01-10", "2022-03-31", "SHORT 45"},
		{instrument.VDA, unsaid, "2022-01-10", "2022-04-01", "SHORT 115BBH 30%"},
		{instrument.VDA, unsaid, "2018-06-10", "2022-04-01", "LONG 115BBH 30%"},

		{instrument.ListedEquity, unsaid, "2024-09-02", "2024-09-02", "INTRADAY 43(5)"},
	} {
		purchase := buy(c.bought, 1, 100).As(c.class).With(ledger.Details{Listed: c.listing})
		assert.Equal(t, c.want, treatment(gainOf(t, rows{purchase, sell(c.sold, 1, 900)})), "%+v", c)
	}
}

func TestAnUnclassifiedLotHasATermOnlyWithinAYear(t *testing.T) {
	purchase := buy("2023-06-01", 1, 100).As("Bond")
	for sold, want := range map[string]tax.Term{"2024-05-02": tax.Short, "2024-09-02": ""} {
		g := gainOf(t, rows{purchase, sell(sold, 1, 900)})
		assert.Equal(t, want, g.Term, sold)
		assert.Empty(t, g.Section)
		assert.Zero(t, g.LongFrom())
		assert.Equal(t, "class unknown", g.Evidence())
	}
}

func TestEvidenceOfSTT(t *testing.T) {
	bought := buy("2020-04-01", 1, 100)
	silent := bought.WithSTT(ledger.Unknown)
	secondHand := silent.With(ledger.Details{Acquisition: ledger.Secondary})
	sold := sell("2024-09-02", 1, 900)
	withAmount := sold.WithSTT(ledger.Unknown)
	withAmount.STT = money.Int(1)
	const saleStated = "sale: stt_paid is yes"
	const equity = "LONG 112A 12.5%"
	for _, c := range []struct {
		purchase, sale      row
		evidence, treatment string
	}{
		{bought, withAmount, "sale: recorded STT amount; purchase: stt_paid is yes", equity},
		{bought.FromTradebook(), sold, saleStated + "; purchase: broker's record of an exchange trade", equity},
		{
			silent.With(ledger.Details{Acquisition: "IPO"}), sold,
			saleStated + "; purchase: statutory exception (IPO)", equity,
		},
		{
			buy("2004-09-30", 1, 1000).WithSTT(ledger.Unknown), sold,
			saleStated + "; purchase: acquired before 1 October 2004", equity,
		},
		{silent.As(instrument.EquityFund), sold, saleStated, equity},
		{buy("2024-04-01", 1, 100).WithSTT(ledger.Unknown), sold, saleStated, "SHORT 111A 20%"},

		{bought, sold.WithSTT(ledger.No), "sale: stt_paid is no", "LONG 112 12.5%"},
		{bought.WithSTT(ledger.No), sold, saleStated + "; purchase: stt_paid is no", "LONG 112 12.5%"},
		{buy("2024-04-01", 1, 100), sold.WithSTT(ledger.No), "sale: stt_paid is no", "SHORT 45"},

		{bought, sold.WithSTT(ledger.Unknown), "sale: STT unknown; purchase: stt_paid is yes", "LONG "},
		{silent, sold, saleStated + "; purchase: STT unknown", "LONG "},
		{secondHand, sold, saleStated + "; purchase: STT unknown", "LONG "},

		{silent.As(instrument.ListedBond), sold, "no STT condition applies", "LONG 112 12.5%"},
		{buy("2024-09-02", 1, 100), sold, "bought and sold on one day in one account", "INTRADAY 43(5)"},
	} {
		g := gainOf(t, rows{c.purchase, c.sale})
		assert.Equal(t, c.evidence, g.Evidence())
		assert.Equal(t, c.treatment, treatment(g), c.evidence)
	}
}

func TestBonusSharesNeedNoSTTOnTheirPurchase(t *testing.T) {
	g := gainOf(t, rows{
		buy("2020-04-01", 1, 100), taxtest.Bonus("2021-04-01"), sell("2023-09-01", 1, 900), sell("2024-09-02", 1, 900),
	})
	assert.Equal(t, "sale: stt_paid is yes; purchase: bonus issue", g.Evidence())
	assert.Equal(t, "900", g.Amount().String())
}

func worthIn2018(value int64) ledger.Details { return ledger.Details{FMV2018: money.Int(value)} }

func TestThe2018ValueErasesAGainButMakesNoLoss(t *testing.T) {
	// MProfit's four examples, each of a share that cost 100.
	for _, c := range []struct {
		value, price int64
		cost, gain   string
	}{
		{200, 250, "200", "50"},
		{200, 150, "150", "0"},
		{50, 150, "100", "50"},
		{200, 50, "100", "-50"},
	} {
		g := gainOf(t, rows{buy("2017-01-01", 1, 100).With(worthIn2018(c.value)), sell("2018-04-01", 1, c.price)})
		assert.Equal(t, c.cost, g.Cost.String(), "%+v", c)
		assert.Equal(t, c.gain, g.Amount().String(), "%+v", c)
	}
}

func TestWhichLotsAreGrandfathered(t *testing.T) {
	old := buy("2018-01-31", 1, 100)
	sold := sell("2024-09-02", 1, 900)
	declared := event(ledger.Declare, "2024-04-01", 0, 0).With(worthIn2018(400))
	for name, c := range map[string]struct {
		rows rows
		cost string
	}{
		"bought on the day":          {rows{old.With(worthIn2018(200)), sold}, "200"},
		"bought the day after":       {rows{buy("2018-02-01", 1, 100).With(worthIn2018(200)), sold}, "100"},
		"sold off the market":        {rows{old.With(worthIn2018(200)), sold.WithSTT(ledger.No)}, "100"},
		"the purchase's value first": {rows{old.With(worthIn2018(200)), declared, sold.With(worthIn2018(300))}, "200"},
		"then the sale's":            {rows{old, declared, sold.With(worthIn2018(300))}, "300"},
		"then the security's":        {rows{old, declared, sold}, "400"},
	} {
		assert.Equal(t, c.cost, gainOf(t, c.rows).Cost.String(), name)
	}
}

func TestASaleAtALossNeedsThe2018ValueOnlyForTheSchedule(t *testing.T) {
	c := caseWith(longGain(2024, 500), rows{
		buy("2016-04-01", 1, 100), sell("2024-09-02", 1, 60),
		buy("2016-04-01", 1, 100).Of("KNOWN").With(worthIn2018(70)), sell("2024-09-02", 1, 60).Of("KNOWN"),
	})
	y := assess(t, c, 2024)
	assert.Empty(t, y.Gaps)
	toDisclose := c.ValuesToDisclose(y)
	require.Equal(t, []gap.Code{gap.Value2018Missing}, codes(toDisclose))
	assert.Equal(t, "ACME", toDisclose[0].Security.Name())
}

func TestIndexation(t *testing.T) {
	// The index is 264 in FY 2016-17 and 289 in FY 2019-20, so 10,000 becomes 10,946.97.
	bought := buy("2016-07-01", 1, 10_000)
	for name, c := range map[string]struct {
		purchase              row
		price                 int64
		treatment, chargeable string
	}{
		"a debt fund is always indexed":       {bought.As(instrument.DebtFund), 20_000, "LONG 112 20%", "9053.03"},
		"which can make a loss":               {bought.As(instrument.DebtFund), 10_500, "LONG 112 20%", "-446.97"},
		"a bond never is":                     {bought.As(instrument.ListedBond), 11_000, "LONG 112 10%", "1000"},
		"20% of 53.03 is below 10% of 1000":   {bought, 11_000, "LONG 112 20%", "53.03"},
		"10% of 10000 is below 20% of 9053":   {bought, 20_000, "LONG 112 10%", "10000"},
		"a gold bond has the share's options": {bought.As(instrument.SGB), 11_000, "LONG 112 20%", "53.03"},
	} {
		g := gainOf(t, rows{c.purchase, sell("2019-08-01", 1, c.price).WithSTT(ledger.No)})
		assert.Equal(t, c.treatment, treatment(g), name)
		assert.Equal(t, c.chargeable, g.Chargeable().String(), name)
		assert.Equal(t, "10000", g.Cost.String(), name)
	}
	assert.Nil(t, gainOf(t, rows{bought.As(instrument.DebtFund), sell("2024-07-23", 1, 20_000)}).Indexed)
}

func TestBuybacksByDate(t *testing.T) {
	// 20 shares that cost 40 are bought back at 60.
	for _, c := range []struct {
		class                            instrument.Class
		day, treatment, gains, dividends string
	}{
		{instrument.ListedEquity, "2019-07-04", "LONG 112A 10%", "400", "0"},
		{instrument.ListedEquity, "2019-07-05", "LONG 10(34A)", "0", "0"},
		{instrument.UnlistedEquity, "2019-07-04", "SHORT 10(34A)", "0", "0"},
		{instrument.ListedEquity, "2024-09-30", "LONG 10(34A)", "0", "0"},
		{instrument.ListedEquity, "2024-10-01", "LONG 46A", "-800", "1200"},
		{instrument.UnlistedEquity, "2026-03-31", "LONG 46A", "-800", "1200"},
		{instrument.ListedEquity, "2026-04-01", "LONG 112A 12.5%", "400", "0"},
		{instrument.UnlistedEquity, "2026-04-01", "LONG 112 12.5%", "400", "0"},
		{instrument.ForeignEquity, "2024-10-01", "LONG 112 12.5%", "400", "0"},
	} {
		tendered := event(ledger.Buyback, c.day, 20, 60).WithSTT(ledger.Yes)
		y := yearOf(t, rows{buy("2018-04-02", 100, 40).As(c.class), tendered})
		assert.Equal(t, c.treatment, treatment(&y.Gains[0]), "%+v", c)
		assert.Equal(t, c.gains, y.ShortTerm.Add(y.LongTerm).String(), "%+v", c)
		assert.Equal(t, c.dividends, y.Income.Dividends.String(), "%+v", c)
	}
}

func TestAGoldBondsRedemption(t *testing.T) {
	bond := buy("2018-05-04", 1, 3000).As(instrument.SGB)
	subscribed := bond.With(ledger.Details{Acquisition: "IPO"})
	secondHand := bond.With(ledger.Details{Acquisition: ledger.Secondary})
	redeemed := func(day string) row { return event(ledger.Redemption, day, 1, 9000) }
	const exempt = "LONG 47(viic)"
	const taxed = "LONG 112 12.5%"
	for name, c := range map[string]struct {
		rows rows
		want string
	}{
		"anyone's is exempt to March 2026": {rows{secondHand, redeemed("2026-03-31")}, exempt},
		"a sale never is":                  {rows{subscribed, sell("2026-03-31", 1, 9000)}, taxed},
		"then a subscriber's at maturity":  {rows{subscribed, redeemed("2026-05-04")}, exempt},
		"but not early":                    {rows{subscribed, redeemed("2026-04-01")}, taxed},
		"nor a later holder's":             {rows{secondHand, redeemed("2026-05-04")}, taxed},
		"as an exchange trade shows":       {rows{bond.FromTradebook(), redeemed("2026-05-04")}, taxed},
		"with no word it is unresolved":    {rows{bond, redeemed("2026-05-04")}, "LONG "},
	} {
		g := gainOf(t, c.rows)
		assert.Equal(t, c.want, treatment(g), name)
		assert.Equal(t, c.want == exempt, g.Exempt(), name)
	}
}

func TestAVirtualAssetDeductsOnlyItsCost(t *testing.T) {
	sale := sell("2024-09-02", 1, 900)
	sale.Charges = money.Int(50)
	assert.Equal(t, "800", gainOf(t, rows{buy("2024-04-01", 1, 100).As(instrument.VDA), sale}).Amount().String())
	assert.Equal(t, "750", gainOf(t, rows{buy("2024-04-01", 1, 100), sale}).Amount().String(), "unlike a share")
}

func TestAQuickLossIsIgnoredUpToTheExemptDividend(t *testing.T) {
	// Ten units cost 100 each, and receive 8 each a month later.
	for name, c := range map[string]struct {
		class instrument.Class
		sale  row
		gain  string
	}{
		"a loss of 200, less 80":      {instrument.ListedEquity, sell("2019-09-03", 10, 80), "-120"},
		"a loss of 50 makes no gain":  {instrument.ListedEquity, sell("2019-09-03", 10, 95), "0"},
		"a gain is left alone":        {instrument.ListedEquity, sell("2019-09-03", 10, 110), "100"},
		"a share, after three months": {instrument.ListedEquity, sell("2019-09-04", 10, 80), "-200"},
		"a fund, within nine":         {instrument.EquityFund, sell("2020-03-03", 10, 80), "-120"},
		"a fund, after nine":          {instrument.EquityFund, sell("2020-03-04", 10, 80), "-200"},
	} {
		dividend := event(ledger.Dividend, "2019-06-03", 10, 8)
		g := gainOf(t, rows{buy("2019-05-03", 10, 100).As(c.class), dividend, c.sale})
		assert.Equal(t, c.gain, g.Amount().String(), name)
	}
}
