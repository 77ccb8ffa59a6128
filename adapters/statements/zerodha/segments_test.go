package zerodha_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"agent-gateway/adapters/statements"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/ports"
)

const tradebookHeader = "symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price," +
	"trade_id,order_id,order_execution_time,expiry_date\n"

func eventsIn(t *testing.T, name string, content []byte) []ledger.Event {
	statement, err := statements.Reader{}.Read(t.Context(), ports.File{Name: name, Content: content})
	require.NoError(t, err)
	return statement.Events
}

func TestDerivativesReadAlikeFromCSVAndWorkbook(t *testing.T) {
	csv := eventsIn(t, "t.csv", []byte(tradebookHeader+
		`KAVERI20JUN500CE,,2020-06-01,NSE,FO,,buy,false,800.000000,2.150000,11,1,2020-06-01T10:00:00,2020-06-25
KAVERI20JUN500CE,,2020-06-10,NSE,FO,,sell,false,800.000000,3.000000,12,2,2020-06-10T11:00:00,2020-06-25
`))
	// The workbook has a heading above its table, and leaves the first column empty.
	book := excelize.NewFile()
	for cell, row := range map[string][]any{
		"B7": {"Client ID", "XZ0009"},
		"B15": {
			"Symbol", "ISIN", "Trade Date", "Exchange", "Segment", "Series", "Trade Type", "Auction", "Quantity",
			"Price", "Trade ID", "Order ID", "Order Execution Time", "Expiry Date",
		},
		"B16": {
			"KAVERI20JUN500CE", "", "2020-06-01", "NSE", "FO", "", "buy", false, 800,
			2.15, "11", "1", "2020-06-01T10:00:00", "2020-06-25",
		},
		"B17": {
			"KAVERI20JUN500CE", "", "2020-06-10", "NSE", "FO", "", "sell", false, 800,
			3, "12", "2", "2020-06-10T11:00:00", "2020-06-25",
		},
	} {
		require.NoError(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	content, err := book.WriteToBuffer()
	require.NoError(t, err)
	workbook := eventsIn(t, "t.xlsx", content.Bytes())

	require.Len(t, csv, 2)
	require.Len(t, workbook, 2)
	for i, want := range []string{"1720 2020-06-25 true", "2400 2020-06-25 true"} {
		assert.Equal(t, csv[i].Key, workbook[i].Key)
		for _, e := range []ledger.Event{csv[i], workbook[i]} {
			assert.Equal(t, want, fmt.Sprint(e.Amount, e.Details().Expiry, e.Details().Derivative))
		}
	}
}

func TestCoinKeepsTheNAVsFourPlaces(t *testing.T) {
	const row = "VINDHYA BOND FUND,INFZ20Z01AB5,2025-02-07,BSE,MF,,buy,false,100.125000,12.345600,7,7,2025-02-07T00:00:00,\n"
	first := eventsIn(t, "t.csv", []byte(tradebookHeader+row))[0]
	assert.Equal(t, []string{"100.125", "12.3456", "1236.1", ""}, []string{first.Quantity.String(), first.Price.String(), first.Amount.String(), first.Label})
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
