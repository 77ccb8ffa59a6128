package category_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/category"
	"agent-gateway/domain/shared/instrument"
)

func TestACategorySettlesAClassOnlyWhereItsLimitsDo(t *testing.T) {
	for heading, want := range map[string]instrument.Class{
		"Equity Scheme - Large & Mid Cap Fund":                           instrument.EquityFund,
		"Equity Schemes - ELSS- Tax Saver Fund":                          instrument.EquityFund,
		"Hybrid Scheme - Arbitrage Fund":                                 instrument.EquityFund,
		"Hybrid Scheme - Balanced Hybrid Fund":                           instrument.HybridFund,
		"Hybrid Schemes - Conservative Hybrid Fund":                      instrument.DebtFund,
		"Income/Debt Oriented Schemes - Fixed Term Plan":                 instrument.DebtFund,
		"Other Scheme - Gold ETF":                                        instrument.LowEquityFund,
		"Other Scheme - FoF Overseas":                                    instrument.LowEquityFund,
		"Equity Scheme - Sectoral/ Thematic":                             instrument.Unclassified,
		"Exchange Traded Funds (ETFs) - Equity ETF":                      instrument.Unclassified,
		"Index Funds - Equity Funds":                                     instrument.Unclassified,
		"Hybrid Scheme - Dynamic Asset Allocation or Balanced Advantage": instrument.Unclassified,
		"Other Scheme - FoF Domestic":                                    instrument.Unclassified,
		"Income":                                                         instrument.Unclassified,
		"Growth":                                                         instrument.Unclassified,
	} {
		assert.Equal(t, want, category.Class("Open Ended Schemes("+heading+")"), heading)
	}
}
