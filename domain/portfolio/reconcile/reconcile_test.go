package reconcile_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/portfolio/reconcile"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

const bought = "2024-01-10 BUY 10 ACME for 1000"

func reconciled(files ...ledgertest.File) *reconcile.Result {
	l := ledgertest.Identified(market.Data{}, files...)
	replay := func() *lots.Book { return lots.Replay(l) }
	return reconcile.Statements(l, replay, coverage.Of(ledgertest.Stored(files...)))
}

func tradebook(rows ...string) ledgertest.File { return ledgertest.Tradebook("zerodha", rows...) }

func balances(rows ...string) ledgertest.File {
	return ledgertest.Issued("zerodha", ledger.HoldingsStatement, rows...)
}

// findings writes each check as "agrees", or as its cause and the rows that would close it.
func findings(r *reconcile.Result) (found []string) {
	for _, check := range r.Checks {
		if check.Cause == "" {
			found = append(found, "agrees")
			continue
		}
		found = append(found, string(check.Cause))
		for i := range check.Missing {
			found = append(found, ledgertest.Rows([]*ledger.Event{&check.Missing[i]})...)
		}
	}
	return found
}

func TestALedgerWithNoStatementIsNotReplayed(t *testing.T) {
	replay := func() *lots.Book {
		t.Fatal("it was replayed")
		return nil
	}
	assert.Empty(t, reconcile.Statements(ledgertest.Ledger(bought), replay, nil).Checks)
}

func TestTheLikelyCauseOfABalancesDifference(t *testing.T) {
	for stated, want := range map[string][]string{
		"10 ACME":                        {"agrees"},
		"7 ACME":                         {"MISSING_SALE", "SELL 3 ACME"},
		"15 ACME cost=1000":              {"BONUS", "BONUS ACME 1:2"},
		"30 ACME":                        {"BONUS", "BONUS ACME 2:1"},
		"50 ACME INEZ01Z01029 cost=1000": {"SPLIT", "SPLIT ACME 5:1"},
		"20 ACME cost=2200":              {"MISSING_PERIOD", "BUY 10 ACME for 1200"},
		"13 ACME":                        {"MISSING_PERIOD", "BUY 3 ACME"},
	} {
		result := reconciled(tradebook(bought+" INEZ01Z01011"), balances("2024-03-31 HOLDING "+stated))
		assert.Equal(t, want, findings(result), stated)
	}
}

func TestUnitsThatNoTradeBroughtAreAnAllotmentOnlyIfTheRestAgrees(t *testing.T) {
	const zen = "2024-03-31 HOLDING 5 ZEN"
	assert.Equal(t, []string{"agrees", "IPO_OR_TRANSFER", "BUY 5 ZEN"},
		findings(reconciled(tradebook(bought), balances("2024-03-31 HOLDING 10 ACME", zen))))
	assert.Equal(t, []string{"MISSING_PERIOD", "BUY 5 ZEN"}, findings(reconciled(balances(zen))))
}

func TestABalanceMayBeOfBeforeOrAfterItsDaysTrades(t *testing.T) {
	trades := tradebook(bought, "2024-03-31 BUY 5 ACME for 600", "2024-03-31 SELL 2 ACME for 250")
	for _, units := range []string{"10", "13"} {
		result := reconciled(trades, balances("2024-03-31 HOLDING "+units+" ACME"))
		assert.Equal(t, []string{"agrees"}, findings(result), units)
	}
}

func TestAStatementVouchesForAnAccountOnlyAtAboutTheLedgersCost(t *testing.T) {
	trades := tradebook(bought, "2024-01-10 BUY 5 ZEN for 500", "2026-03-31 BUY 5 ACME for 900")
	for stated, vouches := range map[string]bool{
		"15 ACME":           true,
		"15 ACME cost=1900": true,
		"15 ACME cost=1930": true,
		"10 ACME cost=1000": true,
		"15 ACME cost=2000": false,
		"15 ACME cost=1800": false,
		"10 ACME cost=1500": false,
	} {
		result := reconciled(trades, balances("2026-03-31 HOLDING "+stated, "2026-03-31 HOLDING 5 ZEN cost=500"))
		assert.Equal(t, vouches, len(result.AgreedOn) == 1, stated)
		assert.Empty(t, result.Gaps, stated)
	}
}

func TestOneFilesBalancesAddUpAndOfTwoFilesTheGreaterStands(t *testing.T) {
	result := reconciled(
		tradebook(bought),
		balances("2024-03-31 HOLDING 6 ACME", "2024-03-31 HOLDING 4 ACME"),
		ledgertest.Typed("2024-03-31 HOLDING 7 ACME"),
	)
	assert.Equal(t, []string{"agrees"}, findings(result))
}

func TestOnlyABrokersStatementSaysThatWhatItLeavesOutIsNotHeld(t *testing.T) {
	const balance = "2024-03-31 HOLDING 10 ACME"
	trades := tradebook(bought, "2024-01-10 BUY 5 ZEN for 500", "2024-01-10 BUY 5 FUND for 500 listed=no")
	leftOut := []string{"agrees", "MISSING_SALE", "SELL 5 ZEN"}

	assert.Equal(t, leftOut, findings(reconciled(trades, balances(balance))))
	assert.Equal(t, leftOut, findings(reconciled(trades, balances(balance).InFormat("cas-nsdl"))))
	assert.Equal(t, []string{"agrees"}, findings(reconciled(trades, ledgertest.Typed(balance))))
	assert.Equal(t, []string{"agrees"}, findings(reconciled(trades, ledgertest.CAS(balance))))
}

func TestHalfAHundredthIsAllowedForEachOrderThatAPlatformRounds(t *testing.T) {
	orders := []string{"2024-01-10 BUY 10.12 INFZ10Z01AB7 listed=no", "2024-02-10 BUY 9.88 INFZ10Z01AB7 listed=no"}
	balance := func(units string) ledgertest.File { return balances("2024-03-31 HOLDING " + units + " INFZ10Z01AB7") }

	assert.Empty(t, reconciled(tradebook(orders...), balance("20.010")).Gaps)
	assert.Len(t, reconciled(tradebook(orders...), balance("20.020")).Gaps, 1)
	assert.Len(t, reconciled(ledgertest.CAS(orders...), balance("20.010")).Gaps, 1, "a registrar does not round")
}

func TestAShortfallIsRaisedOnceFromTheLastBalanceThatAgreed(t *testing.T) {
	result := reconciled(tradebook(bought), balances(
		"2024-03-31 HOLDING 10 ACME",
		"2024-06-30 HOLDING 13 ACME",
		"2024-09-30 HOLDING 13 ACME",
	))
	assert.Len(t, result.Checks, 2)
	assert.Equal(t, []string{"STATEMENT_HOLDS_MORE 3 ACME from 2024-04-01"}, ledgertest.Gaps(result.Gaps))
}

func TestUnitsThatOnlyAStatementShowsFollowLaterEvents(t *testing.T) {
	for later, want := range map[string][]string{
		"2024-06-01 PRICE ACME at 1":                 {"10 ACME for 1000"},
		"2024-06-01 SPLIT ACME 5:1":                  {"50 ACME for 1000"},
		"2024-06-01 BONUS ACME 1:3":                  {"13 ACME for 1000"},
		"2024-06-01 SELL 4 ACME for 500":             {"6 ACME for 600"},
		"2024-06-01 MERGER ACME 1:2 to_symbol=BIG":   {"0 ACME", "5 BIG"},
		"2024-06-01 DEMERGER ACME 1:2 to_symbol=FIN": {"10 ACME", "5 FIN"},
	} {
		result := reconciled(balances("2024-03-31 HOLDING 10 ACME cost=1000"), ledgertest.Typed(later))
		var held []string
		for h, units := range result.StatementOnlyOn(calendar.MustDate("2024-06-01")) {
			text := fmt.Sprint(units.Quantity, " ", h.Security.Name())
			if units.CostKnown {
				text += " for " + units.Cost.String()
			}
			held = append(held, text)
		}
		assert.ElementsMatch(t, want, held, later)

		for _, units := range result.StatementOnlyOn(calendar.MustDate("2024-03-30")) {
			assert.Zero(t, units, "they count from the statement's date")
		}
	}
}
