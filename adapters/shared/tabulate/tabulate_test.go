package tabulate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/application/note"
	"agent-gateway/domain/shared/money"
)

type row struct {
	Name string        `json:"name"`
	Gain *money.Amount `json:"gain"`
	ISIN string        `json:"isin" table:"wide"`
}

var result = struct {
	Total money.Amount  `json:"total"`
	Tax   *money.Amount `json:"est_tax" label:"Estimated tax"`
	Notes note.List     `json:"notes"`
	Rows  []row         `json:"rows" table:"main"`
}{
	Total: money.Rounded(money.Int(1234567)), Notes: note.List{{Text: "A note."}},
	Rows: []row{{"=cmd()", money.Known(money.Int(-150000)), "X"}, {"red\x1b[31m", nil, "Y"}},
}

func TestTextGroupsRupeesAndKeepsControlCharactersFromTheTerminal(t *testing.T) {
	var out strings.Builder
	require.NoError(t, tabulate.Of(result).WriteText(&out))
	assert.Equal(t, `Total          12,34,567.00
Estimated tax  unknown

Rows
Name              Gain
=cmd()    -1,50,000.00
red [31m             -

Notes
- A note.
`, out.String())
}

func TestCSVDisarmsFormulasButNotNegativeNumbers(t *testing.T) {
	var out strings.Builder
	require.NoError(t, tabulate.Of(result).WriteCSV(&out))
	assert.Equal(t, "name,gain,isin\n'=cmd(),-150000.00,X\nred\x1b[31m,,Y\n", out.String())
}
