package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

func TestRecordsAskForTheReferenceDataOfTheirOwnSecurities(t *testing.T) {
	query := ledgertest.Stored(ledgertest.Typed(
		"2024-01-10 BUY 1 ACME INEZ01Z01011",
		"2024-01-10 BUY 1 ZEN currency=USD",
		"2024-01-10 BUY 1 ACME GROWTH FUND",
		"2024-01-10 BUY 1 ORBIT name_only=yes",
		"2024-01-10 BUY 1 ACME24JANFUT derivative=yes",
		"2024-02-10 MERGER ACME 1:1 to_symbol=BIG to_isin=INEZ02Z01019",
	)).Query()

	assert.ElementsMatch(t, []string{"ACME", "ZEN", "ACME GROWTH FUND", "ORBIT", "BIG"}, query.Symbols)
	assert.ElementsMatch(t, []instrument.ISIN{"INEZ01Z01011", "INEZ02Z01019"}, query.ISINs)
	assert.ElementsMatch(t, []string{"ACME GROWTH FUND", "ORBIT"}, query.Names)
	assert.Equal(t, []string{"USD"}, query.Currencies)
}

func TestForeignAmountsConvertAtTheRateOfTheLastDayOfTheMonthBefore(t *testing.T) {
	data := market.Data{Rates: []market.Rate{
		{Currency: "USD", Date: day("2024-03-28"), Rupees: money.Int(83)},
		{Currency: "USD", Date: day("2024-04-10"), Rupees: money.Int(84)},
	}}
	for name, c := range map[string]struct{ row, want string }{
		"the last before a long weekend": {"2024-04-15 DIVIDEND ZEN currency=USD", "83"},
		"none that is over a week old":   {"2024-05-15 DIVIDEND ZEN currency=USD", "0"},
		"the row's own first":            {"2024-04-15 DIVIDEND ZEN currency=USD fx_rate=80", "80"},
		"rupees need none":               {"2024-04-15 DIVIDEND ACME", "1"},
	} {
		l := ledgertest.Identified(data, ledgertest.Typed(c.row))
		rate, known := l.TaxRate(l.Events[0], l.Events[0].Date)
		assert.Equal(t, c.want, rate.String(), name)
		assert.Equal(t, c.want != "0", known, name)
	}
}

func TestDaysAreCheckedByAListOrByTheUsersWord(t *testing.T) {
	l := ledgertest.Ledger("2020-01-01 BUY 1 ACME", "2020-12-31 DECLARE actions_checked=yes")
	assert.Equal(t, day("2020-12-31"), l.ActionsCheckedThrough())

	acme := l.Securities[0]
	acme.Official.Covered = []ledger.Span{ledgertest.Days("2022-01-01", "2023-12-31")}
	l.Reference.ActionsCovered = acme.Official.Covered
	assert.Equal(t, day("2023-12-31"), l.ActionsCheckedThrough())

	days, _ := l.UncheckedDays(acme, ledgertest.Days("2020-01-01", "2023-06-01"))
	assert.Equal(t, ledgertest.Days("2021-01-01", "2021-12-31"), days)

	acme.ActionsDeclaredThrough = day("2021-12-31")
	_, unchecked := l.UncheckedDays(acme, ledgertest.Days("2020-01-01", "2023-06-01"))
	assert.False(t, unchecked)
}

func TestThe2018ValueIsTheUsersAndElseThePublishedOneOfTheSameUnit(t *testing.T) {
	data := market.Data{Values2018: []market.Value2018{
		{ISIN: "INEZ01Z01011", Source: market.NSE, Value: money.Int(500)},
	}}
	const bought = "2017-01-10 BUY 1 ACME INEZ01Z01011"
	const underLaterISIN = "2017-01-10 BUY 1 ACME INEZ01Z01029"
	for name, c := range map[string]struct {
		rows []string
		want string
	}{
		"published":                   {[]string{bought}, "500"},
		"the user's":                  {[]string{bought + " fmv_2018=450"}, "450"},
		"rows that differ":            {[]string{bought + " fmv_2018=450", bought + " fmv_2018=460"}, "0"},
		"a later ISIN":                {[]string{underLaterISIN}, "0"},
		"a later ISIN, and its split": {[]string{underLaterISIN, "2020-01-10 SPLIT ACME 5:1"}, "500"},
	} {
		l := ledgertest.Identified(data, ledgertest.Typed(c.rows...))
		assert.Equal(t, c.want, l.Securities[0].Value2018().String(), name)
	}
}

func TestAQuoteIsTheLatestPriceOfTheSameUnit(t *testing.T) {
	closes := market.Series{
		{Date: day("2024-01-10"), Price: money.Int(100)},
		{Date: day("2024-01-20"), Price: money.Int(120)},
		{Date: day("2024-03-01"), Price: money.Int(130)},
	}
	s := ledger.Security{
		MarketPrices: func() market.Series { return closes },
		OwnPrices:    market.Series{{Date: day("2024-01-10"), Price: money.Int(101)}},
		Units:        ledger.UnitChanges{Days: []calendar.Date{day("2024-02-01")}},
	}
	priceOn := func(date string) string {
		quote, known := s.QuoteOn(day(date))
		if !known {
			return "none"
		}
		return quote.Price.String()
	}
	assert.Equal(t, "none", priceOn("2024-01-09"))
	assert.Equal(t, "101", priceOn("2024-01-19"), "the user's own, on the same day")
	assert.Equal(t, "120", priceOn("2024-01-31"))
	assert.Equal(t, "none", priceOn("2024-02-01"), "the unit has changed since")
	assert.Equal(t, "130", priceOn("2024-03-01"))

	s.Units.StopPrices(day("2024-03-01"))
	s.Units.StopPrices(day("2024-04-01"))
	assert.Equal(t, "none", priceOn("2024-05-01"), "the earlier stop stands")
}

func TestAClonesUnitChangesAreItsOwn(t *testing.T) {
	original := ledger.UnitChanges{Days: []calendar.Date{day("2024-02-01")}}
	original.Clone().Days[0] = day("2024-03-01")
	assert.Equal(t, day("2024-02-01"), original.Days[0])
}
