package truth_test

import (
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
)

// result is as much of the tax_lots report, or of the holdings, as these tests read.
type result struct {
	Status     gap.Status
	Unresolved []unresolved

	STCG, LTCG  json.Number
	Derivatives struct{ Result json.Number }
	Liability   struct {
		TotalIncome json.Number `json:"total_income"`
	}
	Holdings []struct {
		Symbol, ISIN   string
		Quantity, Cost json.Number
	}
}

type unresolved struct {
	Code         gap.Code
	Account, Fix string
	Steps        []gap.Step
}

func resultOf(g *gatewaytest.Gateway, args ...string) (r result) {
	require.NoError(g.T, json.Unmarshal([]byte(g.Run(args...)), &r))
	return r
}

const salary = 1_800_000

func setProfile(g *gatewaytest.Gateway, year int) {
	g.Run("profile", "set", "--fy", yearName(year), "--regime", "new", "--salary", strconv.Itoa(salary))
}

func taxLots(g *gatewaytest.Gateway, year int) result {
	return resultOf(g, "report", "tax_lots", "--fy", yearName(year), "--format", "json")
}

func holdings(g *gatewaytest.Gateway) result {
	return resultOf(g, "call", "portfolio_get_holdings", `{"as_of":"`+lastDay+`"}`)
}

// gapsFile returns the rows of the year's gaps report, without their notes.
func gapsFile(g *gatewaytest.Gateway, year int) []row {
	return rowsIn(g, g.Run("report", "gaps", "--fy", yearName(year), "--format", "csv"))
}

// rows returns those with which the fix ends.
func (u unresolved) rows(g *gatewaytest.Gateway) []row {
	_, text, _ := strings.Cut(u.Fix, "\n")
	return rowsIn(g, text)
}

func rowsIn(g *gatewaytest.Gateway, text string) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comment = '#'
	records, err := reader.ReadAll()
	require.NoError(g.T, err, text)
	for i := 1; i < len(records); i++ {
		r := row{}
		for at, column := range records[0] {
			if records[i][at] != "" && column != "note" {
				r[column] = records[i][at]
			}
		}
		rows = append(rows, r)
	}
	return rows
}

// number reads null as zero.
func number(n json.Number) float64 {
	value, _ := n.Float64()
	return value
}
