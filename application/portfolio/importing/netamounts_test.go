package importing_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

func TestARedemptionHeldWithoutItsSTTIsNotAddedAgain(t *testing.T) {
	const sttRow = "14-Aug-2024 *** STT Paid *** 0.18\n"
	const statement = "Consolidated Account Statement\n01-Apr-2024 To 31-Mar-2025\nFolio No: 1\n" +
		"A1-A Fund - ISIN: INFZ10Z01AB7 Registrar : CAMS\nOpening Unit Balance: 250.000\n" +
		"14-Aug-2024 Redemption less STT (17,499.82) (250.000) 70.0000 0.000\n" + sttRow + "Closing Unit Balance: 0.000\n"
	g := gatewaytest.New(t)
	g.Run("import", g.File("net.txt", strings.Replace(statement, sttRow, "", 1)))

	whole := g.File("whole.txt", statement)
	assert.Contains(t, g.Fail("import", whole), "imports undo 1")
	g.Run("imports", "undo", "1")
	assert.Contains(t, g.Run("import", whole), "3 added")
}
