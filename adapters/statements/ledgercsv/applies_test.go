package ledgercsv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/ports"
)

func read(t *testing.T, columns, cells string) (ports.Statement, error) {
	text := "date,symbol,type," + columns + "\n2024-01-10,ACME," + cells + "\n"
	return statements.Reader{}.Read(t.Context(), ports.File{Name: "mine.csv", Content: []byte(text)})
}

func TestAValueThatWouldHaveNoEffectIsRefused(t *testing.T) {
	for _, c := range []struct{ columns, cells, refused string }{
		{"quantity,price,ratio", "BUY,1,5,2:1", "ratio"},
		{"quantity,price,tax_withheld", "BUY,1,5,1", "tax_withheld"},
		{"quantity,price,to_account", "SELL,1,5,other", "to_account"},
		{"quantity,price,acquisition", "SELL,1,5,RSU", "acquisition"},
		{"quantity,price,currency,fx_rate", "BUY,1,5,INR,83", "fx_rate"},
		{"amount,charges", "DIVIDEND,50,2", "charges"},
		{"ratio,quantity", "BONUS,1:1,10", "quantity"},
		{"ratio,to_symbol,cost_share", "MERGER,1:1,ZEN,40", "cost_share"},
		{"quantity,to_account,acquired_on", "TRANSFER,1,other,2020-01-01", "acquired_on"},
		{"quantity,price", "GIFT_OUT,1,5", "price"},
		{"quantity,amount", "HOLDING,1,5", "amount"},
		{"applies_to,acquisition", "DECLARE,SELL,IPO", "acquisition"},
		{"applies_to", "DECLARE,SALE", "applies_to"},
	} {
		_, err := read(t, c.columns, c.cells)
		assert.ErrorContains(t, err, "mine.csv, row 2, column "+c.refused+":", c.cells)
	}
}

func TestAZeroSaysNothingAndAnEarlierExportStillImports(t *testing.T) {
	_, err := read(t, "amount,charges,stt", "DIVIDEND,50,0,0.00")
	require.NoError(t, err)

	statement, err := read(t, "amount,charges,id", "DIVIDEND,50,2,key:abc#1")
	require.NoError(t, err)
	assert.Equal(t, []string{"The column charges has no effect on some exported DIVIDEND rows."}, statement.Notices)
}
