package backup_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

func TestTheCSVKeepsTheDoubtAboutAFutureHeldThroughABonus(t *testing.T) {
	from := gatewaytest.New(t)
	from.Run("import", from.File("CF-CA-equities-01-04-2024-to-31-03-2025.csv",
		"SYMBOL,COMPANY NAME,SERIES,PURPOSE,FACE VALUE,EX-DATE,RECORD DATE,BOOK CLOSURE START DATE,BOOK CLOSURE END DATE\n"+
			"ACME,Acme Limited,EQ,Bonus 1:1,10,10-Sep-2024,10-Sep-2024,-,-\n"))
	from.Import("date,type,symbol,quantity,price\n" +
		"2024-09-02,BUY,ACME24SEPFUT,10,200\n2024-09-20,SELL,ACME24SEPFUT,10,105\n")
	taxLots := []string{"report", "tax_lots", "--fy", "2024-25", "--format", "json"}
	assert.Contains(t, from.Run(taxLots...), "CONTRACT_ADJUSTED")

	text := from.Run("export", "--format", "csv")
	to := gatewaytest.New(t)
	to.Import(text)
	assert.Contains(t, to.Run(taxLots...), "CARRIED_DERIVATIVES_GAP")
	assert.Contains(t, from.Import(text), " 0 added")
}
