package coverage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

var day = calendar.MustDate

func sourcesOf(files ...ledgertest.File) coverage.Sources {
	return coverage.Of(ledgertest.Stored(files...))
}

func TestASourceIsOneFormatInOneAccountAndSegment(t *testing.T) {
	sources := sourcesOf(
		ledgertest.Tradebook("zerodha",
			"2024-03-01 SELL 1 ACME",
			"2024-01-15 BUY 1 ACME24JANFUT derivative=yes",
			"2024-01-10 BUY 1 ACME",
			"2024-01-10 BUY 1 ACME account=second",
		),
		ledgertest.Tradebook("zerodha", "2024-03-20 BUY 1 ACME"),
		ledgertest.Typed("2024-01-10 SPLIT ACME 2:1", "2024-01-10 DECLARE ACME account=main"),
	)
	require.Len(t, sources, 3, "actions and declarations are no source")
	assert.Equal(t, ledgertest.Days("2024-01-10", "2024-03-20"), sources[0].Span)
	assert.Equal(t, []ledger.ImportID{1, 2}, sources[0].Imports)
	assert.Equal(t, ledger.Derivatives, sources[1].Segment)
	assert.Equal(t, ledgertest.Second, sources[2].Account)
}

func TestOverAMonthBetweenFilesOfTradesIsABreak(t *testing.T) {
	for name, c := range map[string]struct {
		kind          ledger.FileKind
		first, second string
		want          []ledger.Span
	}{
		"31 quiet days": {ledger.Tradebook, "2023-12-31 BUY 1 A", "2024-02-01 BUY 1 A", nil},
		"32 quiet days": {
			ledger.Tradebook, "2023-12-31 BUY 1 A", "2024-02-02 BUY 1 A",
			[]ledger.Span{ledgertest.Days("2024-01-01", "2024-02-01")},
		},
		"typed rows": {ledger.OwnLedger, "2023-12-31 BUY 1 A", "2024-06-01 BUY 1 A", nil},
		"balances":   {ledger.HoldingsStatement, "2023-12-31 HOLDING 1 A", "2024-06-01 HOLDING 1 A", nil},
	} {
		sources := sourcesOf(ledgertest.Issued("x", c.kind, c.second), ledgertest.Issued("x", c.kind, c.first))
		assert.Equal(t, c.want, sources[0].Breaks, name)
	}
}

func TestAFileOfTradesReachesFromItsFirstRowToItsLast(t *testing.T) {
	sources := sourcesOf(
		ledgertest.Tradebook("zerodha", "2022-01-10 BUY 1 ACME", "2022-12-10 BUY 1 ACME"),
		ledgertest.Tradebook("zerodha", "2022-02-10 BUY 1 ACME"),
		ledgertest.Tradebook("zerodha", "2024-01-10 SELL 1 ACME"),
		ledgertest.Typed("2023-06-01 BUY 1 ACME"),
	)
	for date, want := range map[string]bool{
		"2022-01-09": false,
		"2022-01-10": true,
		"2022-08-01": true,
		"2023-06-01": false,
		"2024-01-10": true,
		"2024-01-11": false,
	} {
		assert.Equal(t, want, sources.Reach(ledgertest.Main, ledger.Shares, day(date)), date)
	}
	assert.False(t, sources.Reach(ledgertest.Second, ledger.Shares, day("2022-08-01")))
	assert.False(t, sources.Reach(ledgertest.Main, ledger.FundUnits, day("2022-08-01")))
}

func TestAFolioIsKnownByItsFilesOriginAndNotItsFormatsName(t *testing.T) {
	sources := sourcesOf(
		ledgertest.Tradebook("nsdl", "2024-01-10 BUY 1 FUND").InFormat("cas-nsdl"),
		ledgertest.CAS("2024-01-10 BUY 1 FUND account=second").InFormat("zerodha-tradebook"),
	)
	assert.False(t, sources.IsFolio(ledgertest.Main))
	assert.True(t, sources.IsFolio(ledgertest.Second))
}
