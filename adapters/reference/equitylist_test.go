package reference_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

// othersAdmittedOn is enough rows to make a list of equities whole.
func othersAdmittedOn(day string) (rows string) {
	for i := range 1000 {
		rows += fmt.Sprintf("CO%d,Company %[1]d,EQ,%s,INEY%03[1]d01011\n", i, day)
	}
	return rows
}

func TestOnlyANewerWholeListOfEquitiesDropsACompany(t *testing.T) {
	const header = "SYMBOL,NAME OF COMPANY,SERIES,DATE OF LISTING,ISIN NUMBER\n"
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location).Offline()
		s := opened(t, location)
		stored := func() market.Data {
			data, err := s.Reference(t.Context(), market.Query{Symbols: []string{"ACME"}})
			require.NoError(t, err)
			return data
		}
		imported(g, "excerpt.csv", equities)
		assert.Zero(t, stored().EquityListOn)
		imported(g, "first.csv", equities+othersAdmittedOn("10-JAN-2024"))
		assert.Equal(t, "2024-01-10", stored().EquityListOn.String())

		imported(g, "older.csv", header+othersAdmittedOn("10-JAN-2015"))
		assert.Contains(t, stored().Admitted, "ACME")
		newer := imported(g, "newer.csv", header+othersAdmittedOn("10-JAN-2025"))
		assert.NotContains(t, stored().Admitted, "ACME")
		undo(g, newer)
		assert.Contains(t, stored().Admitted, "ACME")
	})
}
