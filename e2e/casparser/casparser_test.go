//go:build e2e

// Package casparser_test compares our lots with those of casparser, an independent implementation for mutual funds.
package casparser_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/taxes"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/venv"
)

const (
	funds = 6
	fmv   = "120"
)

type theirLot struct {
	Symbol, Term   string
	Acquired, Sold calendar.Date
	Units, Gain    money.Decimal
}

// Only equity funds are compared. For other funds the two apply different law: casparser has neither section 50AA
// nor the 2024 periods, and it rounds the index ratio to two places, which section 48 does not.
func TestLotsAndGainsEqualCasparsers(t *testing.T) {
	python := venv.Python(t, "casparser")
	for seed := range uint64(4) {
		g := gatewaytest.New(t)
		path := g.File("funds.csv", ledgertest.Funds{Seed: seed, Funds: funds, Transactions: 1500, From: calendar.MustDate("2016-04-01"), To: calendar.MustDate("2026-03-31")}.CSV())
		g.Run("import", path)
		for fund := range funds {
			g.Import(fmt.Sprintf("date,type,symbol,fmv_2018\n2018-01-31,DECLARE,FUND%03d,%s\n", fund, fmv))
		}
		ours := map[string]taxes.Lot{}
		for year := law.FirstYear; year <= 2025; year++ {
			for _, lot := range gatewaytest.Decode[taxes.TaxLots](g, "report", "tax_lots", "--fy", year.String(), "--format", "json").Lots {
				ours[fmt.Sprint(lot.Symbol, lot.AcquiredOn, lot.SoldOn)] = lot
			}
		}
		output, err := exec.CommandContext(t.Context(), python, "gains.py", path, fmv).Output()
		require.NoError(t, err)
		var theirs struct{ Lots []theirLot }
		require.NoError(t, json.Unmarshal(output, &theirs))
		require.Greater(t, len(ours), 800)
		for _, their := range theirs.Lots {
			if key := fmt.Sprint(their.Symbol, their.Acquired, their.Sold); their.Sold >= law.FirstYear.Start() {
				require.Contains(t, ours, key)
				compare(t, their, ours[key])
				delete(ours, key)
			}
		}
		assert.Empty(t, ours)
	}
}

func compare(t *testing.T, their theirLot, our taxes.Lot) {
	assert.Equal(t, their.Units.String(), our.Quantity.String(), their)
	assert.Equal(t, map[string]string{"STCG": "SHORT", "LTCG": "LONG"}[their.Term], string(*our.Term), their)
	// casparser grandfathers purchases before 31 January 2018; section 55(2)(ac) includes that day.
	if their.Acquired == law.ValuationDay {
		return
	}
	// casparser rounds units × NAV afresh for each lot, halves to even. We round each trade once and share that out,
	// so that a purchase's lots add up to what was paid. Cost, stamp duty and proceeds can each differ by a paisa or two.
	assert.InDelta(t, their.Gain.InexactFloat64(), our.Gain.Decimal().InexactFloat64(), 0.035, their)
}
