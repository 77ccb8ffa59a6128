package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/ledgertest"
)

func TestWhatEachTypeIs(t *testing.T) {
	those := func(is func(ledger.Type) bool) (names []string) {
		for _, kind := range ledger.Types {
			if is(kind) {
				names = append(names, string(kind))
			}
		}
		return names
	}
	assert.Equal(t, []string{"BONUS", "SPLIT", "MERGER", "DEMERGER"}, those(ledger.Type.IsAction))
	assert.Equal(t, []string{"SELL", "BUYBACK", "REDEMPTION"}, those(ledger.Type.IsSale))
	assert.Equal(t, []string{"HOLDING", "BROKER_LOT"}, those(ledger.Type.IsCheck))
	assert.Equal(t, []string{"PRICE", "DECLARE", "HOLDING", "BROKER_LOT", "LEFT_OUT"}, those(ledger.Type.IsStatement))
	assert.Equal(t, []string{"BONUS", "SPLIT", "MERGER", "DEMERGER", "RETURN_OF_CAPITAL", "PRICE", "DECLARE"},
		those(func(kind ledger.Type) bool { return !kind.NeedsAccount() }))
}

func TestARowsSegment(t *testing.T) {
	for row, want := range map[string]ledger.Segment{
		"2024-01-10 BUY 1 ACME":                              ledger.Shares,
		"2024-01-10 BUY 1 GOLDETF INFZ10Z01AB7":              ledger.Shares,
		"2024-01-10 BUY 1 INFZ10Z01AB7 listed=no":            ledger.FundUnits,
		"2024-01-10 BUY 1 ACME FUND name_only=yes listed=no": ledger.FundUnits,
		"2024-01-10 BUY 1 ACME24JANFUT derivative=yes":       ledger.Derivatives,
	} {
		assert.Equal(t, want, event(row).Segment(), row)
	}
}

func TestOnlyABrokersOwnRowIsFromATradebook(t *testing.T) {
	assert.True(t, event("2024-01-10 SELL 1 ACME exchange=NSE").FromTradebook())
	assert.True(t, event("2024-01-10 BUY 1 ACME restated_through=2024-06-01").FromTradebook())
	assert.False(t, event("2024-01-10 BUY 1 ACME").FromTradebook())
}

func TestAnActionAppliesInEveryAccountUnlessItNamesOne(t *testing.T) {
	assert.True(t, event("2024-01-10 SPLIT ACME 2:1").AppliesIn(ledgertest.Second))
	assert.False(t, event("2024-01-10 SPLIT ACME 2:1 account=main").AppliesIn(ledgertest.Second))
}

func TestAKeySaysWhereItsEventCameFrom(t *testing.T) {
	assert.True(t, (&ledger.Event{Key: "id:order#7"}).HasID())
	assert.False(t, (&ledger.Event{Key: "BUY|ACME#1"}).HasID())
	assert.True(t, (&ledger.Event{Key: "id:check-1"}).WasProposed())
	assert.False(t, (&ledger.Event{Key: "id:1"}).WasProposed())
	assert.True(t, (&ledger.Event{Key: "listed|ACME"}).FromList())
}

func TestWhichFilesHaveOneIssuer(t *testing.T) {
	sky := ledger.Origin{Institution: "hdfc-sky", Kind: ledger.Tradebook}
	registrar := ledger.Origin{Institution: "cams", Kind: ledger.RegistrarStatement}

	assert.True(t, sky.SameIssuer(ledger.Origin{Institution: "hdfc-sky", Kind: ledger.TaxStatement}))
	assert.False(t, sky.SameIssuer(ledger.Origin{Institution: "hdfc-securities", Kind: ledger.Tradebook}))
	assert.False(t, sky.SameIssuer(ledger.Origin{Institution: "hdfc-sky", Kind: ledger.MappedFile}))
	assert.False(t, sky.SameIssuer(registrar))
	assert.True(t, registrar.SameIssuer(ledger.Origin{Institution: "kfintech", Kind: ledger.RegistrarStatement}))
}

func TestRatiosScaleInvertAndCompound(t *testing.T) {
	threeForTwo := ledgertest.Ratio("3:2")
	assert.Equal(t, "15", threeForTwo.Of(money.Int(10)).String())
	assert.Equal(t, "2:3", threeForTwo.Inverse().String())
	assert.Equal(t, "15:2", threeForTwo.Then(ledgertest.Ratio("5:1")).String())
	assert.Equal(t, threeForTwo, ledger.Ratio{}.Then(threeForTwo))
	assert.True(t, threeForTwo.Equal(ledgertest.Ratio("6:4")))
	assert.False(t, threeForTwo.Equal(ledgertest.Ratio("2:3")))
}

func TestRounding(t *testing.T) {
	assert.True(t, ledger.Within(money.Must("10.12"), money.Must("10.125"), ledger.HalfOfTwoPlaces))
	assert.False(t, ledger.Within(money.Must("10.12"), money.Must("10.126"), ledger.HalfOfTwoPlaces))
	assert.True(t, event("2024-01-10 BUY 10.12 FUND").MayBeRounded())
	assert.False(t, event("2024-01-10 BUY 10.123 FUND").MayBeRounded())
}

func TestABuybackIsTaxedByItsDateAndItsCompany(t *testing.T) {
	for row, want := range map[string]law.Buyback{
		"2019-07-04 BUYBACK 1 ACME asset_class=LISTED_EQUITY":   law.BuybackIsSale,
		"2019-07-04 BUYBACK 1 ACME asset_class=UNLISTED_EQUITY": law.BuybackIsExempt,
		"2019-07-05 BUYBACK 1 ACME asset_class=LISTED_EQUITY":   law.BuybackIsExempt,
		"2024-09-30 BUYBACK 1 ACME":                             law.BuybackIsExempt,
		"2024-10-01 BUYBACK 1 ACME":                             law.BuybackIsDividend,
		"2024-10-01 BUYBACK 1 ACME currency=USD":                law.BuybackIsSale,
		"2026-04-01 BUYBACK 1 ACME":                             law.BuybackIsSale,
	} {
		assert.Equal(t, want, ledgertest.Ledger(row).Events[0].BuybackLaw(), row)
	}
}
