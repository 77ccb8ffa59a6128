package identify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/identify"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

var day = calendar.MustDate

// securitiesOf gives, for each row, the latest name of its security.
func securitiesOf(data market.Data, rows ...string) (names []string) {
	l := ledger.New(ledgertest.Stored(ledgertest.Typed(rows...)))
	for _, e := range identify.Securities(l, market.NewDirectory(data)).Events {
		names = append(names, strings.TrimSpace(e.Security.Symbol+" "+string(e.Security.ISIN)))
	}
	return names
}

func TestWhichRowsAreOfOneSecurity(t *testing.T) {
	for name, c := range map[string]struct{ rows, want []string }{
		"a symbol takes the ISIN of a later row": {
			rows: []string{"2024-01-01 BUY ACME", "2024-02-01 SELL ACME INEZ01Z01011"},
			want: []string{"ACME INEZ01Z01011", "ACME INEZ01Z01011"},
		},
		"the ISIN decides, and the latest symbol stands": {
			rows: []string{"2024-01-01 BUY OLD INEZ01Z01011", "2024-02-01 SELL NEW INEZ01Z01011"},
			want: []string{"NEW INEZ01Z01011", "NEW INEZ01Z01011"},
		},
		"a share's next serial number is the same share": {
			rows: []string{"2024-01-01 BUY INEZ01Z01011", "2024-02-01 SELL INEZ01Z01029"},
			want: []string{"INEZ01Z01029", "INEZ01Z01029"},
		},
		"a symbol alone means what it named on that date": {
			rows: []string{
				"2020-01-01 BUY ACME INEZ01Z01011",
				"2021-01-01 SELL ACME",
				"2022-01-01 BUY ACME INEZ02Z01019",
				"2023-01-01 SELL ACME",
			},
			want: []string{"ACME INEZ01Z01011", "ACME INEZ01Z01011", "ACME INEZ02Z01019", "ACME INEZ02Z01019"},
		},
		"a 1:1 split changes the name": {
			rows: []string{"2024-01-01 BUY OLD", "2024-02-01 SPLIT OLD 1:1 to_symbol=NEW", "2024-03-01 SELL NEW"},
			want: []string{"NEW", "NEW", "NEW"},
		},
		"an ETF's ticker outlives its ISIN": {
			rows: []string{
				"2024-01-01 BUY GOLD INFZ10Z01AB7 exchange=NSE",
				"2024-02-01 SELL GOLD INFZ10Z01CD3 exchange=NSE",
			},
			want: []string{"GOLD INFZ10Z01CD3", "GOLD INFZ10Z01CD3"},
		},
		"two unlisted funds of one name stay two": {
			rows: []string{"2024-01-01 BUY FUND INFZ10Z01AB7", "2024-02-01 BUY FUND INFZ10Z01CD3"},
			want: []string{"FUND INFZ10Z01AB7", "FUND INFZ10Z01CD3"},
		},
	} {
		assert.Equal(t, c.want, securitiesOf(market.Data{}, c.rows...), name)
	}
}

func TestTheListsFillInWhatARowLeavesOpen(t *testing.T) {
	data := market.Data{
		Listings: []market.Listing{
			{ISIN: "INEZ01Z01011", Symbol: "ACME", Name: "Acme Tools Limited", SeenOn: day("2025-01-01")},
		},
		Renames: []market.Rename{{Old: "OLDACME", New: "ACME", Date: day("2024-06-01")}},
	}
	for row, want := range map[string]string{
		"2024-01-01 BUY ACME":                             "ACME INEZ01Z01011",
		"2024-01-01 BUY INEZ01Z01011":                     "ACME INEZ01Z01011",
		"2024-01-01 BUY OLDACME":                          "ACME INEZ01Z01011",
		"2024-01-01 BUY ACME TOOLS name_only=yes":         "ACME INEZ01Z01011",
		"2024-01-01 BUY ACME TOYS name_only=yes":          "ACME TOYS",
		"2024-01-01 BUY ACME currency=USD":                "ACME",
		"2024-01-01 BUY ACME asset_class=UNLISTED_EQUITY": "ACME",
	} {
		assert.Equal(t, []string{want}, securitiesOf(data, row), row)
	}
}

func TestASecuritysClass(t *testing.T) {
	data := market.Data{Listings: []market.Listing{
		{ISIN: "INFZ10Z01AB7", Category: "Open Ended Schemes(Equity Scheme - ELSS)"},
	}}
	for name, c := range map[string]struct {
		rows []string
		want instrument.Class
	}{
		"nothing says":       {[]string{"2024-01-01 BUY ACME"}, instrument.Unclassified},
		"the ISIN says":      {[]string{"2024-01-01 BUY INEZ01Z25011"}, instrument.BusinessTrust},
		"the category says":  {[]string{"2024-01-01 BUY INFZ10Z01AB7"}, instrument.EquityFund},
		"the user's wins":    {[]string{"2024-01-01 BUY INFZ10Z01AB7 asset_class=DEBT_FUND"}, instrument.DebtFund},
		"an unknown label":   {[]string{"2024-01-01 BUY INEZ01Z01011 asset_class=ART"}, instrument.Unclassified},
		"one row is enough":  {[]string{"2024-01-01 BUY A", "2024-02-01 SELL A asset_class=SGB"}, "SGB"},
		"two settle nothing": {[]string{"2024-01-01 BUY A asset_class=VDA", "2024-02-01 BUY A asset_class=SGB"}, ""},
	} {
		assert.Equal(t, c.want, ledgertest.Identified(data, ledgertest.Typed(c.rows...)).Securities[0].Class, name)
	}

	fund := ledgertest.Identified(data, ledgertest.Typed("2024-01-01 BUY INFZ10Z01AB7")).Securities[0]
	assert.True(t, fund.ELSS)
	assert.Equal(t, ledger.No, fund.Listed)
}

func TestADemergedCompanyIsOfItsParentsKindButAMergedFundNeedNotBe(t *testing.T) {
	child := ledgertest.Ledger(
		"2024-01-01 BUY ZEN asset_class=FOREIGN_EQUITY currency=USD",
		"2024-02-01 DEMERGER ZEN 1:1 to_symbol=ZENLABS",
	).Events[1].Target
	assert.Equal(t, "ZENLABS", child.Symbol)
	assert.Equal(t, instrument.ForeignEquity, child.Class)
	assert.Equal(t, "USD", child.Currency)

	fund := ledgertest.Ledger("2024-02-01 MERGER SMALL 1:1 to_symbol=BIG asset_class=DEBT_FUND").Events[0].Target
	assert.Equal(t, instrument.Unclassified, fund.Class)
}

func TestADividendCreditedInRupeesLeavesAShareForeign(t *testing.T) {
	l := ledgertest.Ledger(
		"2024-01-01 BUY 1 ZEN currency=USD",
		"2024-02-01 DIVIDEND ZEN for 800 currency=INR",
		"2024-03-01 SELL 1 ZEN",
	)
	require.Len(t, l.Securities, 1)
	assert.Equal(t, "INR", l.Events[1].Currency())
	assert.Equal(t, "USD", l.Events[2].Currency(), "a blank currency is the security's")
}

func TestOneSymbolInIndiaAndAbroadIsTwoSecurities(t *testing.T) {
	for _, isin := range []string{"", "US0000000002"} {
		records := ledgertest.Stored(ledgertest.Typed(
			"2021-11-13 BUY 3 ACME "+isin+" for 60 currency=USD account=second",
			"2022-02-21 BUY 10 ACME for 900",
			"2022-06-10 SELL 1 ACME for 25 account=second",
		))
		data := ledgertest.Notices("2022-06-01 Split Rs 10 To Rs 2")
		data.Listings = []market.Listing{{ISIN: "INEZ01Z01029", Symbol: "ACME", SeenOn: day("2023-03-28")}}
		today := day("2025-02-25")

		p := portfolio.Build(records, data, today)
		_, err := p.Find("acme")
		assert.ErrorContains(t, err, "ACME INR, ACME USD")
		_, err = p.Find("acme usd")
		assert.NoError(t, err)

		var held []string
		for _, h := range p.Latest().Holdings(ledger.Selection{ledgertest.Main: true, ledgertest.Second: true}, today) {
			held = append(held, fmt.Sprint(h.Quantity, " for ", h.Cost, " ", h.Security.Currency, " ", h.Security.ISIN))
		}
		assert.Equal(t, []string{"50 for 900 INR INEZ01Z01029", "2 for 40 USD " + isin}, held)
	}
}

func TestOfTwoPricesForOneDayTheLaterImportStands(t *testing.T) {
	low := ledgertest.Typed("2024-01-10 PRICE ACME at 100")
	high := ledgertest.Typed("2024-01-10 PRICE ACME at 110")
	for want, files := range map[string][]ledgertest.File{"110": {low, high}, "100": {high, low}} {
		prices := ledgertest.Identified(market.Data{}, files...).Securities[0].OwnPrices
		require.Len(t, prices, 1)
		assert.Equal(t, want, prices[0].Price.String())
	}
}

func TestADeclared2018ValueComesBeforeThoseOfOtherRows(t *testing.T) {
	l := ledgertest.Ledger(
		"2017-01-01 BUY ACME fmv_2018=400",
		"2018-01-31 DECLARE ACME fmv_2018=500",
		"2020-01-01 SELL ACME fmv_2018=600",
	)
	assert.Equal(t, "500", l.Securities[0].Value2018().String())
}

func TestSplitsBonusesAndDemergersChangeTheUnitButARenameDoesNot(t *testing.T) {
	l := ledgertest.Ledger(
		"2024-01-01 SPLIT ACME 1:1",
		"2024-02-01 SPLIT ACME 2:1",
		"2024-03-01 BONUS ACME 1:1",
		"2024-04-01 DEMERGER ACME 1:1 to_symbol=ACMEFIN",
	)
	want := []calendar.Date{day("2024-02-01"), day("2024-03-01"), day("2024-04-01")}
	assert.Equal(t, want, l.Securities[0].Units.Days)
}

func TestActionsAreDeclaredCheckedForOneSecurityOrForAll(t *testing.T) {
	l := ledgertest.Ledger("2023-03-31 DECLARE actions_checked=yes", "2024-03-31 DECLARE ACME actions_checked=yes")
	assert.Equal(t, day("2023-03-31"), l.ActionsDeclaredThrough)
	assert.Equal(t, day("2024-03-31"), l.Securities[0].ActionsDeclaredThrough)
}
