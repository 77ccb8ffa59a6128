package corrections_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/corrections"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/internal/ledgertest"
)

func corrected(rows ...string) []*ledger.Event {
	return corrections.Apply(ledgertest.Ledger(rows...)).Events
}

func TestADeclarationReachesItsSecuritysRowsOfThatTypeAndDate(t *testing.T) {
	const declaration = "2024-01-10 DECLARE ACME applies_to=BUY stt_paid=yes account=main"
	for row, want := range map[string]ledger.Answer{
		"2024-01-10 BUY 1 ACME":                ledger.Yes,
		"2024-01-10 BUY 1 ACME stt_paid=no":    ledger.No,
		"2024-01-09 BUY 1 ACME":                ledger.Unknown,
		"2024-01-10 SELL 1 ACME":               ledger.Unknown,
		"2024-01-10 BUY 1 ZEN":                 ledger.Unknown,
		"2024-01-10 BUY 1 ACME account=second": ledger.Unknown,
	} {
		assert.Equal(t, want, corrected(row, declaration)[0].STTPaid, row)
	}
}

func TestADeclarationFillsBlanksAndOverrulesNothing(t *testing.T) {
	events := corrected(
		"2024-01-10 BUY 1 ZEN",
		"2024-01-10 BUY 1 ZEN acquisition=ESOP fx_rate=82 stt=1",
		"2024-01-10 DECLARE ZEN applies_to=BUY acquisition=IPO fx_rate=83 stt_paid=no",
	)
	assert.EqualValues(t, "IPO", events[0].Details().Acquisition)
	assert.Equal(t, "83", events[0].Details().FXRate.String())
	assert.EqualValues(t, "ESOP", events[1].Details().Acquisition)
	assert.Equal(t, "82", events[1].Details().FXRate.String())
	assert.NotEqual(t, ledger.No, events[1].STTPaid, "the row shows STT")
}

func TestACostShareOfZeroIsNoBlank(t *testing.T) {
	const demerger = "2024-01-10 DEMERGER ACME 1:1 to_symbol=ACMEFIN"
	const declaration = "2024-01-10 DECLARE ACME applies_to=DEMERGER cost_share=20"
	assert.Equal(t, "20", corrected(demerger, declaration)[0].Details().CostShare.String())
	assert.Equal(t, "0", corrected(demerger+" cost_share=0", declaration)[0].Details().CostShare.String())
}

func TestAMergerRowReplacesTheSwitchThatAStatementShows(t *testing.T) {
	const merger = "2024-01-10 MERGER SMALL 1:2 to_symbol=BIG account=main asset_class=EQUITY_FUND"
	const out = "2024-01-10 SELL 100 SMALL for 10000"
	const asAnnounced = "2024-01-10 MERGER SMALL 1:2"
	const inStatementsUnits = "2024-01-10 MERGER SMALL 49:100"
	for name, c := range map[string]struct{ in, want []string }{
		"on the same day, less stamp duty": {
			in:   []string{"2024-01-10 BUY 49 BIG for 9999.50"},
			want: []string{inStatementsUnits},
		},
		"five days later": {
			in:   []string{"2024-01-15 BUY 49 BIG for 10000"},
			want: []string{inStatementsUnits},
		},
		"with a row for each lot": {
			in:   []string{"2024-01-10 BUY 40 BIG for 8000", "2024-01-10 BUY 9 BIG for 2000"},
			want: []string{inStatementsUnits},
		},
		"beside an instalment": {
			in:   []string{"2024-01-10 BUY 5 BIG for 1000", "2024-01-10 BUY 49 BIG for 10000"},
			want: []string{inStatementsUnits, "2024-01-10 BUY 5 BIG for 1000"},
		},
		"but not six days later": {
			in:   []string{"2024-01-16 BUY 49 BIG for 10000"},
			want: []string{asAnnounced, out, "2024-01-16 BUY 49 BIG for 10000"},
		},
		"nor for another value": {
			in:   []string{"2024-01-10 BUY 49 BIG for 9900"},
			want: []string{asAnnounced, out, "2024-01-10 BUY 49 BIG for 9900"},
		},
	} {
		assert.Equal(t, c.want, ledgertest.Rows(corrected(append([]string{merger, out}, c.in...)...)), name)
	}
}

func TestAMergerForEveryAccountStaysForThoseThatShowNoSwitch(t *testing.T) {
	events := corrected(
		"2024-01-10 MERGER SMALL 1:2 to_symbol=BIG listed=no",
		"2024-01-10 SELL 100 SMALL for 10000 account=second",
		"2024-01-10 BUY 49 BIG for 10000 account=second",
	)
	want := []string{"2024-01-10 MERGER SMALL 1:2", "2024-01-10 MERGER SMALL 49:100 account=second"}
	assert.ElementsMatch(t, want, ledgertest.Rows(events))
}

func TestACompanysMergerReplacesNoTrade(t *testing.T) {
	events := corrected(
		"2024-01-10 MERGER ACME 1:2 to_symbol=BIG asset_class=LISTED_EQUITY",
		"2024-01-10 SELL 100 ACME for 10000",
		"2024-01-10 BUY 49 BIG for 10000",
	)
	assert.Len(t, events, 3)
}
