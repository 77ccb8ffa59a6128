package importing_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

func TestARowThatGainsOrLosesItsSymbolCountsOnce(t *testing.T) {
	const header = "date,type,symbol,isin,quantity,price\n"
	const bare, named = "2024-01-02,BUY,,INEZ00001011,5,100\n", "2024-01-02,BUY,ACME,INEZ00001011,5,100\n"
	for name, files := range map[string][2]string{"gains": {bare, named}, "loses": {named, bare}} {
		t.Run(name, func(t *testing.T) {
			g := gatewaytest.New(t)
			g.Import(header + files[0] + files[0])
			assert.Contains(t, g.Import(header+files[1]+files[1]+files[1]), "1 added")
			assert.Equal(t, []string{"ACME 15 [ledger]"}, held(g))

			g.Run("imports", "undo", "1")
			for _, row := range files {
				assert.Contains(t, g.Import(header+row+row+row), "0 added")
			}
			assert.Equal(t, []string{"ACME 15 [ledger]"}, held(g))
		})
	}
	g := gatewaytest.New(t)
	g.Import(header + bare)
	assert.Contains(t, g.Import(header+bare+named), "1 added", "a file that has both rows means two events")
}

func TestAFileThatGainsIDsOrTimesIsNotCountedTwice(t *testing.T) {
	rows := func(count int, extra string) (text string) {
		for day := 1; day <= count; day++ {
			text += fmt.Sprintf("2024-01-0%d,BUY,ACME,1,100,", day)
			if extra != "" {
				text += fmt.Sprint(extra, day)
			}
			text += "\n"
		}
		return text
	}
	for column, prefix := range map[string]string{"id": "x", "time": "10:0"} {
		t.Run(column, func(t *testing.T) {
			g, header := gatewaytest.New(t), "date,type,symbol,quantity,price,"+column+"\n"
			g.Import(header + rows(6, ""))
			message := g.Fail("import", g.File("edited.csv", header+rows(6, prefix)))
			assert.Contains(t, message, "edited.csv, row 2: BUY 1 ACME for 100 on 2024-01-01")
			assert.Contains(t, message, "row 3, 4, 5, 6, 7.")
			assert.Contains(t, g.Import(header+rows(1, prefix), "--further-events"), "1 added")
			assert.Contains(t, g.Import(header+rows(6, "")+rows(6, prefix)), "5 added")
			assert.Equal(t, []string{"ACME 12 [ledger]"}, held(g))
		})
	}
}
