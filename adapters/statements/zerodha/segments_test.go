package zerodha_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/samples"
	"agent-gateway/ports"
)

func sampleStatement(t *testing.T, name string) ports.Statement {
	t.Helper()
	statement, err := statements.Reader{}.Read(t.Context(), ports.File{Name: name, Content: samples.Read(t, "statements", "zerodha", name)})
	require.NoError(t, err)
	return statement
}

func TestDerivativesReadAlikeFromCSVAndWorkbook(t *testing.T) {
	csv, workbook := sampleStatement(t, "tradebook-XB0002-FO-2020.csv"), sampleStatement(t, "tradebook-XB0002-FO-2020.xlsx")
	require.Len(t, csv.Events, 263)
	require.Len(t, workbook.Events, 263)
	var net money.Decimal
	for i, e := range csv.Events {
		other := workbook.Events[i]
		assert.Equal(t, []any{e.Key, e.Amount.String(), e.Details().Expiry}, []any{other.Key, other.Amount.String(), other.Details().Expiry})
		assert.True(t, e.Details().Derivative && e.Details().Expiry >= e.Date)
		if e.Type == ledger.Buy {
			e.Amount = e.Amount.Neg()
		}
		net = net.Add(e.Amount)
	}
	assert.Equal(t, "-115124.75", net.String())
}

func TestCoinKeepsTheNAVsFourPlaces(t *testing.T) {
	first := sampleStatement(t, "tradebook-XD0004-MF-2025.csv").Events[0]
	assert.Equal(t, []string{"6237.155", "32.0643", "199990.01", ""}, []string{first.Quantity.String(), first.Price.String(), first.Amount.String(), first.Label})
	assert.Equal(t, ledger.No, first.Details().Listed)
}

func TestOtherExchangesAndBadSegments(t *testing.T) {
	const book = `symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id,order_execution_time,expiry_date
SENSEX2560381000CE,,2025-06-02,BSE,FO,,buy,false,20.000000,150.049997,11,1,2025-06-02T10:00:00,2025-06-03
CRUDEOIL25JUNFUT,,2025-06-02,MCX,COM,,sell,false,100.000000,5400.000000,12,2,2025-06-02T21:00:00,2025-06-18
USDINR25JUNFUT,,2025-06-02,NSE,CDS,,buy,false,1000.000000,85.442497,13,3,2025-06-02T11:00:00,
`
	read := func(text string) (ports.Statement, error) {
		return statements.Reader{}.Read(t.Context(), ports.File{Name: "t.csv", Content: []byte(text)})
	}
	statement, err := read(book)
	require.NoError(t, err)
	var got []string
	for _, e := range statement.Events {
		got = append(got, e.Exchange+" "+e.Amount.String()+" "+e.Details().Expiry.String())
	}
	assert.Equal(t, []string{"BSE 3001 2025-06-03", "MCX 540000 2025-06-18", "NSE 85442.5 "}, got)

	_, err = read(strings.Replace(book, "COM", "XYZ", 1))
	assert.ErrorContains(t, err, "row 3, column segment")
	_, err = read(strings.Replace(book, "2025-06-18", "2025-05-18", 1))
	assert.ErrorContains(t, err, "row 3, column expiry_date")
}
