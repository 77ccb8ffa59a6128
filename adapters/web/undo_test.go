package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/ports"
)

func TestAUserCannotUndoAReferenceFile(t *testing.T) {
	b := signedIn(t)
	b.Run("import", b.File("list.csv", "SYMBOL,SERIES,PURPOSE,EX-DATE\nPUMPS,EQ,Bonus 1:1,10-Jun-2024\n"))
	assert.NotContains(t, b.page("/import"), "list.csv")
	assert.Equal(t, http.StatusNotFound, b.post("/import/undo", "id", fmt.Sprint(ports.FirstReferenceImport)).Status)
	assert.Contains(t, b.Run("imports", "list"), "list.csv")
}

func TestTheImportPageOpensWhenTheLedgerGivesNoFigures(t *testing.T) {
	b := signedIn(t)
	b.Import("date,type,symbol,asset_class,quantity,price\n2024-05-02,BUY,PUMPS,LISTED_EQUITY,999999999999,1\n")
	b.Run("import", b.File("list.csv", "SYMBOL,SERIES,PURPOSE,EX-DATE\nPUMPS,EQ,Bonus 100:1,10-Jun-2024\nPUMPS,EQ,Bonus 100:1,10-Jul-2024\n"))
	assert.Equal(t, http.StatusConflict, b.status("/holdings"))
	assert.Contains(t, b.page("/import"), "the ledger gives no figures")
	b.change("/import/undo", "id", "1")
	b.page("/holdings")
}
