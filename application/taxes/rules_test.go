package taxes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/calendar"
)

// Each case has DAY in it, and is run on the day before a rule changed and on the day itself.
func TestEachDatedRuleOnBothSidesOfItsDay(t *testing.T) {
	const unpaid = " stt_paid=no"
	for name, c := range map[string]struct {
		day           string
		rows          []string
		before, after string
	}{
		"111A rate":               {"2024-07-23", []string{"2024-04-01 BUY 1 100", "DAY SELL 1 200"}, "SHORT 111A 15 100.00", "SHORT 111A 20 100.00"},
		"112A rate":               {"2024-07-23", []string{"2020-04-01 BUY 1 100", "DAY SELL 1 200"}, "LONG 112A 10 100.00", "LONG 112A 12.5 100.00"},
		"trusts' period":          {"2024-07-23", []string{"2023-01-02 BUY 1 100 asset_class=BUSINESS_TRUST", "DAY SELL 1 200"}, "SHORT 111A 15 100.00", "LONG 112A 12.5 100.00"},
		"ETFs' period":            {"2024-07-23", []string{"2023-01-02 BUY 1 100 asset_class=LOW_EQUITY_FUND listed=yes", "DAY SELL 1 200"}, "SHORT 45 null 100.00", "LONG 112 12.5 100.00"},
		"unlisted units' period":  {"2024-07-23", []string{"2022-01-03 BUY 1 100 asset_class=HYBRID_FUND", "DAY SELL 1 200"}, "SHORT 45 null 100.00", "LONG 112 12.5 100.00"},
		"indexation":              {"2024-07-23", []string{"2020-04-01 BUY 1 100 asset_class=UNLISTED_EQUITY", "DAY SELL 1 200"}, "LONG 112 20 100.00", "LONG 112 12.5 100.00"},
		"no STT, plain is less":   {"2024-07-23", []string{"2020-04-01 BUY 1 100", "DAY SELL 1 200" + unpaid}, "LONG 112 10 100.00", "LONG 112 12.5 100.00"},
		"no STT, indexed is less": {"2024-07-23", []string{"2020-04-01 BUY 1 100" + unpaid, "DAY SELL 1 130"}, "LONG 112 20 30.00", "LONG 112 12.5 30.00"},
		"listed bonds":            {"2024-07-23", []string{"2020-04-01 BUY 1 100 asset_class=LISTED_BOND", "DAY SELL 1 110"}, "LONG 112 10 10.00", "LONG 112 12.5 10.00"},
		"unlisted bonds":          {"2024-07-23", []string{"2020-04-01 BUY 1 100 asset_class=LISTED_BOND listed=no", "DAY REDEMPTION 1 110"}, "LONG 112 20 10.00", "SHORT 50AA null 10.00"},
		"50AA's start":            {"2023-04-01", []string{"DAY BUY 1 100 asset_class=DEBT_FUND", "2025-06-02 SELL 1 200"}, "LONG 112 12.5 100.00", "SHORT 50AA null 100.00"},
		"50AA's narrowing":        {"2025-04-01", []string{"2023-04-03 BUY 1 100 asset_class=LOW_EQUITY_FUND listed=yes", "DAY SELL 1 200"}, "SHORT 50AA null 100.00", "LONG 112 12.5 100.00"},
		"buybacks exempt":         {"2019-07-05", []string{"2019-01-02 BUY 1 100", "DAY BUYBACK 1 200 stt_paid=yes"}, "SHORT 111A 15 100.00", "SHORT 10(34A) null 100.00"},
		"buybacks as dividend":    {"2024-10-01", []string{"2024-01-02 BUY 1 100", "DAY BUYBACK 1 200"}, "SHORT 10(34A) null 100.00", "SHORT 46A null -100.00"},
		"buybacks as sales":       {"2026-04-01", []string{"2024-01-02 BUY 1 100", "DAY BUYBACK 1 200 stt_paid=yes"}, "LONG 46A null -100.00", "LONG 198 12.5 100.00"},
		"early SGB redemption":    {"2026-04-01", []string{"2020-05-19 BUY 1 100 asset_class=SGB acquisition=IPO", "DAY REDEMPTION 1 200"}, "LONG 47(viic) null 100.00", "LONG 197 12.5 100.00"},
		"SGB at maturity":         {"2026-04-01", []string{"2018-03-31 BUY 1 100 asset_class=SGB acquisition=IPO", "DAY REDEMPTION 1 200"}, "LONG 47(viic) null 100.00", "LONG 70 null 100.00"},
		"VDAs":                    {"2022-04-01", []string{"2022-01-03 BUY 1 100 asset_class=VDA", "DAY SELL 1 200"}, "SHORT 45 null 100.00", "SHORT 115BBH 30 100.00"},
		"bonus stripping":         {"2022-04-01", []string{"2022-01-03 BUY 1 100", "2022-02-01 BONUS ratio=1:1", "DAY SELL 1 60"}, "SHORT 111A 15 -40.00", "SHORT 111A 15 0.00"},
		"dividend stripping":      {"2020-04-01", []string{"2020-02-03 BUY 1 100", "DAY DIVIDEND amount=15", "2020-05-04 SELL 1 60"}, "SHORT 111A 15 -25.00", "SHORT 111A 15 -40.00"},
		"grandfathering":          {"2018-02-01", []string{"DAY BUY 1 100 fmv_2018=150", "2020-05-04 SELL 1 200"}, "LONG 112A 10 50.00", "LONG 112A 10 100.00"},
		"STT's start":             {"2004-10-01", []string{"DAY BUY 1 100 fmv_2018=150 stt_paid=-", "2020-05-04 SELL 1 200"}, "LONG 112A 10 50.00", "LONG null null 50.00"},
		"twelve months":           {"2024-03-02", []string{"2023-03-01 BUY 1 100", "DAY SELL 1 200"}, "SHORT 111A 15 100.00", "LONG 112A 10 100.00"},
		"a leap-day purchase":     {"2025-03-01", []string{"2024-02-29 BUY 1 100", "DAY SELL 1 200"}, "SHORT 111A 20 100.00", "LONG 112A 12.5 100.00"},
		"the 2025 Act":            {"2026-04-01", []string{"2026-01-02 BUY 1 100", "DAY SELL 1 200"}, "SHORT 111A 20 100.00", "SHORT 196 20 100.00"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for day, want := range map[calendar.Date]string{calendar.MustDate(c.day) - 1: c.before, calendar.MustDate(c.day): c.after} {
				rows := strings.Split(strings.ReplaceAll(strings.Join(c.rows, "\n"), "DAY", day.String()), "\n")
				year := calendar.MustDate(rows[len(rows)-1][:10]).FinancialYear()
				assert.Equal(t, []string{want}, treatments(lots(with(t, rows...), year.String())), day)
			}
		})
	}
}

func TestTheExemptionRoseForTheWholeOfFY2024(t *testing.T) {
	g := with(t, "2020-04-01 BUY 2 100", "2024-03-31 SELL 1 200100", "2024-04-01 SELL 1 200100")
	assert.Equal(t, "100000.00 125000.00", shown(lots(g, "2023-24").Exempt, lots(g, "2024-25").Exempt))
}

func TestYearsOutsideTheTable(t *testing.T) {
	g := with(t, "2026-04-01 BUY 1 100", "2028-04-03 SELL 1 200")
	assert.Contains(t, lots(g, "2028-29").Notes[0].Text, "assumes the latest rates")
	assert.Contains(t, g.Fail("report", "tax_lots", "--fy", "2017-18"), "FY 2018-19 and later")
}

func TestSetOffGoesToTheHighestRateAnd112ALast(t *testing.T) {
	sale := func(symbol, bought, sold, price string) []string {
		return []string{bought + " BUY 1 500000 symbol=" + symbol, sold + " SELL 1 " + price + " symbol=" + symbol}
	}
	var rows []string
	for _, s := range [][4]string{
		{"LOSS15", "2024-04-01", "2024-05-02", "440000"}, {"GAIN20", "2024-04-01", "2024-09-02", "550000"},
		{"GAIN10", "2020-04-01", "2024-05-02", "600000"}, {"GAIN125", "2020-04-01", "2024-09-02", "600000"},
	} {
		rows = append(rows, sale(s[0], s[1], s[2], s[3])...)
	}
	// The 60,000 loss clears the 20% column and 10,000 of the 12.5% one; the exemption takes that one's other 90,000, then 35,000 at 10%.
	r := lots(with(t, rows...), "2024-25")
	assert.Equal(t, "-10000.00 200000.00 125000.00 65000.00 6500.00", shown(r.STCG, r.LTCG, r.Exempt, r.Taxable, r.EstTax))

	r = lots(with(t, append(sale("SHORT", "2024-04-01", "2024-09-02", "550000"), sale("LONG", "2020-04-01", "2024-09-02", "420000")...)...), "2024-25")
	assert.Equal(t, "10000.00 0.00 80000.00", shown(r.EstTax, r.CarryForward.ShortTerm, r.CarryForward.LongTerm), "a long-term loss never offsets a short-term gain")
}

func TestLotsThroughCorporateActionsAndMoves(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		want []string
	}{
		"a split divides the 2018 value, and bonus shares get none": {
			[]string{"2016-01-04 BUY 10 100 fmv_2018=500", "2019-01-02 BONUS ratio=1:1", "2019-01-02 SPLIT ratio=5:1", "2024-09-02 SELL 100 300"},
			[]string{"2016-01-04 50 5000.00", "2019-01-02 50 0.00"},
		},
		"a merger carries cost, date and 2018 value, and queues behind": {
			[]string{"2016-01-04 BUY 25 100 fmv_2018=400", "2020-01-02 BUY 8 50 symbol=BIG", "2023-07-13 MERGER ratio=42:25 to_symbol=BIG", "2024-09-02 SELL 50 900 symbol=BIG"},
			[]string{"2020-01-02 8 400.00", "2016-01-04 42 10000.00"},
		},
		"two demergers on one day each take their share of the original": {
			[]string{
				"2016-01-04 BUY 10 100 fmv_2018=200", "2023-07-20 DEMERGER ratio=1:1 to_symbol=ONE cost_share=10", "2023-07-20 DEMERGER ratio=2:1 to_symbol=TWO cost_share=30",
				"2024-09-02 SELL 10 900", "2024-09-03 SELL 10 900 symbol=ONE", "2024-09-04 SELL 20 900 symbol=TWO",
			},
			[]string{"2016-01-04 10 1200.00", "2016-01-04 10 200.00", "2016-01-04 20 600.00"},
		},
		"cash for a fraction is a sale at its share of the cost": {
			[]string{"2020-01-02 BUY 10 100", "2024-09-02 MERGER ratio=1:4 to_symbol=BIG amount=300 account=ledger stt_paid=yes", "2024-10-01 SELL 2 900 symbol=BIG"},
			[]string{"2020-01-02 0.5 200.00", "2020-01-02 2 800.00"},
		},
		"a transferred lot keeps its date but joins the back": {
			[]string{"2019-01-02 BUY 5 100 account=a", "2022-01-03 BUY 5 200 account=b", "2023-01-02 TRANSFER 5 account=a to_account=b", "2024-09-02 SELL 7 900 account=b"},
			[]string{"2022-01-03 5 1000.00", "2019-01-02 2 200.00"},
		},
		"a gift is no sale, and one received keeps the giver's cost and date": {
			[]string{"2019-01-02 BUY 5 100", "2024-05-02 GIFT_OUT 5", "2024-06-03 TRANSFER_IN 3 40 acquired_on=2018-06-01 acquisition=GIFT", "2024-09-02 SELL 3 900"},
			[]string{"2018-06-01 3 120.00"},
		},
		"FIFO is per account": {
			[]string{"2019-01-02 BUY 5 100 account=a", "2024-06-03 BUY 5 200 account=b", "2024-09-02 SELL 5 900 account=b"},
			[]string{"2024-06-03 5 1000.00"},
		},
		"a vest's sell-to-cover is not intraday": {
			[]string{"2023-09-01 BUY 5 100", "2024-09-02 BUY 5 200 acquisition=ESOP", "2024-09-02 SELL 2 200"},
			[]string{"2023-09-01 2 200.00"},
		},
	} {
		r := lots(with(t, c.rows...), "2024-25")
		var got []string
		for _, lot := range r.Lots {
			got = append(got, shown(lot.AcquiredOn, lot.Quantity, lot.Cost))
		}
		assert.Equal(t, c.want, got, name)
		assert.Empty(t, r.Unresolved, name)
	}
}

func TestChargesAreDeductedButNeverSTT(t *testing.T) {
	r := lots(with(t, "2024-04-01 BUY 10 100 charges=7 stt=1 stt_paid=-", "2024-09-02 SELL 10 200 charges=9 stt=2 stt_paid=-"), "2024-25")
	assert.Equal(t, "1007.00 1991.00 sale: recorded STT amount", shown(r.Lots[0].Cost, r.Lots[0].Proceeds, r.Lots[0].Evidence))
}

func TestTaxIsNeverPooledAcrossTaxpayers(t *testing.T) {
	g := with(t, "2020-04-01 BUY 1 100", "2024-09-02 SELL 1 100100", "2020-04-01 BUY 1 100 taxpayer=spouse", "2024-09-02 SELL 1 200100 taxpayer=spouse")
	assert.Equal(t, "0.00 9375.00", shown(lots(g, "2024-25").EstTax, lots(g, "2024-25", "--taxpayer", "Spouse").EstTax))
	assert.Contains(t, g.Fail("report", "tax_lots", "--taxpayer", "nobody"), "self, spouse")
}
