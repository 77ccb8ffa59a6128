package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePreviewAsksWhetherRowsAreTheSameEvents(t *testing.T) {
	const header = "id,date,type,symbol,quantity,price\n"
	const again = header + "1,2024-01-02,BUY,ACME,5,100\n2,2024-01-03,BUY,ACME,20,100\n"
	b := signedIn(t)
	b.Import(header + ",2024-01-02,BUY,ACME,5,100\n,2024-01-03,BUY,ACME,20,100\n")

	question := b.upload("again.csv", again, "step", "confirm").Body
	assert.Contains(t, question, `<button name="lookalikes of 0" value="same">`)
	assert.Contains(t, question, "again.csv, row 3")
	assert.NotContains(t, question, "Confirm import")

	answer := []string{"lookalikes of 0", "same", "further rows of 0", "3"}
	preview := b.upload("again.csv", again, answer...).Body
	assert.Contains(t, preview, `<input type="hidden" name="lookalikes of 0" value="same">`)
	assert.Contains(t, preview, `<input type="hidden" name="further rows of 0" value="3">`)
	require.Equal(t, http.StatusSeeOther, b.upload("again.csv", again, append(answer, "step", "confirm")...).Status)
	assert.Contains(t, b.Run("call", "portfolio_get_holdings"), `"quantity":"45"`)
}

func TestThePreviewAsksWhichAccount(t *testing.T) {
	const header = "symbol,trade_date,trade_type,quantity,price,trade_id,exchange,segment\n"
	const older = header + "ACME,2021-01-04,buy,5,100,1,NSE,EQ\n"
	b := signedIn(t)
	b.Run("import", b.File("tradebook-AB1234-EQ.csv", header+"ACME,2024-01-02,buy,2,100,2,NSE,EQ\n"))
	assert.Contains(t, b.upload("old.csv", older).Body, `<button name="account of 0" value="zerodha-AB1234">`)
	assert.Contains(t, b.upload("old.csv", older, "account of 0", "zerodha-AB1234").Body, "Goes to zerodha-AB1234")
}

func TestTheEventFormTakesALookalikeOnlyAsAFurtherEvent(t *testing.T) {
	b := signedIn(t)
	event := func(id string, more ...string) []string {
		return append([]string{"id", id, "date", "2024-01-02", "type", "BUY", "symbol", "ACME", "quantity", "5", "price", "9"}, more...)
	}
	b.change("/holdings/event", event("a")...)
	assert.Contains(t, b.post("/holdings/event", event("b")...).Body, "A further event")
	b.change("/holdings/event?replaces=1", event("c", "note", "corrected")...)
	b.change("/holdings/event", event("d", "lookalike", "further")...)
	assert.Contains(t, b.Run("call", "portfolio_get_holdings"), `"quantity":"10"`)
}
