package spreadsheet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/spreadsheet"
)

func TestAFormulaIsEscapedAndReadBack(t *testing.T) {
	for _, text := range []string{"=1+1", "+1", "-", "@SUM(A1)", "\t=1", "\r=1", "\n=1", "＝1", "＋1", "－1", "＠A1"} {
		cell := spreadsheet.Escape(text)
		assert.Equal(t, "'"+text, cell)
		back, escaped := spreadsheet.Unescape(cell)
		assert.True(t, escaped, text)
		assert.Equal(t, text, back)
	}
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{"", "'", "M&M", "BAJAJ-AUTO", "'0012", "₹5", "\xff"} {
		assert.Equal(t, text, spreadsheet.Escape(text))
		back, escaped := spreadsheet.Unescape(text)
		assert.False(t, escaped, text)
		assert.Equal(t, text, back)
	}
}
