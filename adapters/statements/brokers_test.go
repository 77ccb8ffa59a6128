package statements_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"agent-gateway/adapters/statements"
	"agent-gateway/ports"
)

func TestBrokersFilesReadTheSameWhenSavedAgain(t *testing.T) {
	for _, file := range brokerFixtures(t) {
		if strings.HasSuffix(file.Name, ".xml") {
			continue
		}
		want, err := statements.Reader{}.Read(t.Context(), file)
		require.NoError(t, err)
		r := csv.NewReader(strings.NewReader(string(file.Content)))
		r.FieldsPerRecord = -1
		rows, err := r.ReadAll()
		require.NoError(t, err)

		var padded strings.Builder
		w, book := csv.NewWriter(&padded), excelize.NewFile()
		w.Comma, w.UseCRLF = ';', true
		for i, cells := range rows {
			require.NoError(t, w.WriteAll([][]string{append(cells, make([]string, 25-len(cells))...), make([]string, 25)}))
			cell, _ := excelize.CoordinatesToCellName(2, i+3)
			require.NoError(t, book.SetSheetRow("Sheet1", cell, &cells))
		}
		workbook, err := book.WriteToBuffer()
		require.NoError(t, err)

		for _, file.Content = range [][]byte{[]byte("\ufeff" + padded.String()), workbook.Bytes()} {
			got, err := statements.Reader{}.Read(t.Context(), file)
			require.NoError(t, err)
			assert.Equal(t, describeEvents(want), describeEvents(got))
		}
	}
}

func TestADamagedBrokersFileNamesTheCause(t *testing.T) {
	for _, c := range []struct{ fixture, old, new, message string }{
		{"groww-orders.csv", "Executed", "Executed.", `row 7, column order_status: "Executed." is not a status`},
		{"groww-orders.csv", ",Value,", ",Worth,", "looks like a Groww order history, but has no column value"},
		{"dhan-history.csv", "NSE", "NYSE", `row 2, column exchange: "NYSE" is not an exchange`},
		{"dhan-history.csv", "2024-06-20,14", "06/07/2024,14", `row 2, column date: "06/07/2024" could have the day or the month first`},
		{"dhan-transactions.csv", "602.00", "", "row 6, column gross_amount: the row's values and charges come to -1.12, not -603.12"},
		{"dhan-transactions.csv", "27 Jun 2024 23000", "23000", "row 9, column scrip_name"},
		{"icici-orders.csv", `"Sell"`, `"Lend"`, `row 3, column action: "Lend" is neither buy nor sell`},
		{"icici-orders.csv", `"0.9"`, `"-0.9"`, "row 3, column brokerage_service_tax: -0.9 must not be negative"},
		{"upstox-trades.csv", "European Put", "Option", "row 6, column instrument_type"},
		{"angelone-tax-pnl.csv", " as of 31/03/2026", "", "no title with their date"},
		{"ibkr-activity.csv", "Dividends,Header,Currency,Date,Description,Amount\n", "", "row 28: no Header row"},
		{"ibkr-activity.csv", "Trades,Data,Order", "Trades,Order,Data", "row 10: its columns have been moved"},
		{"ibkr-flex.xml", "2024-02-05", "02/05/2024", "set the Flex query's date format to yyyyMMdd"},
		{"ibkr-flex.xml", `ibCommission="-6"`, `ibCommission="-6" ibCommissionCurrency="USD"`, "row 9, column comm_currency"},
		{"ibkr-flex.xml", "</FlexQueryResponse>", "", "damaged or cut short"},
		{"ibkr-flex.xml", "<Trades>", strings.Repeat("<a>", 40), "nests more than the limit"},
	} {
		text := strings.Replace(brokerFixture(t, c.fixture), c.old, c.new, 1)
		_, err := statements.Reader{}.Read(t.Context(), ports.File{Name: c.fixture, Content: []byte(text)})
		assert.ErrorContains(t, err, c.message)
		assert.NotErrorIs(t, err, ports.ErrUnrecognised)
	}
}

func TestAFileOfNoKnownKindIsNeverReadAsTrades(t *testing.T) {
	for text, message := range map[string]string{
		"Date,Type,Symbol,Qty,Price,Status\n2024-01-02,BUY,A,1,5,Cancelled\n": `has a header that is not known: "Date, Type, Symbol, Qty, Price, Status"`,
		"Date,Type,Symbol,Qty,Price,Brokerage\n2024-01-02,BUY,A,1,5,20\n":     "agent-gateway mappings save",
		"Date,Type,Debit,Credit\n2024-01-02,Interest,,40\n":                   "has a header that is not known",
		`{"date": "2024-01-02", "type": "BUY"}`:                               "is not a statement that can be read",
		" \n":                                                                 "is empty",
	} {
		_, err := statements.Reader{}.Read(t.Context(), ports.File{Name: "f.csv", Content: []byte(text)})
		assert.ErrorIs(t, err, ports.ErrUnrecognised)
		assert.ErrorContains(t, err, message)
	}
}

func TestAnActivityStatementKeepsItsLevelsWhenTheHeadingIsSpaced(t *testing.T) {
	read := func(text string) string {
		statement, err := statements.Reader{}.Read(t.Context(), ports.File{Name: "activity.csv", Content: []byte(text)})
		require.NoError(t, err)
		return describeEvents(statement)
	}
	text := brokerFixture(t, "ibkr-activity.csv")
	assert.Equal(t, read(text), read(strings.ReplaceAll(text, "DataDiscriminator", "Data Discriminator")))
}

func TestAReportOfGainsIsNotSentToAMapping(t *testing.T) {
	for header, want := range map[string]string{
		"Scheme Name,Purchase Date,Matched Quantity,Redeem Date": "a report of gains",
		"Stock name,ISIN,Quantity,Avg Buy price,Avg Sell price":  "import the whole workbook",
	} {
		_, err := statements.Reader{}.Read(t.Context(), ports.File{Name: "gains.csv", Content: []byte(header + "\n")})
		assert.ErrorContains(t, err, want)
		assert.NotErrorIs(t, err, ports.ErrUnrecognised)
	}
}

func TestAClientCodeThatIsStoredAsANumberKeepsItsDigits(t *testing.T) {
	content := strings.Replace(brokerFixture(t, "groww-pnl.csv"), "1234567890", "1.23456789E9", 1)
	statement, err := statements.Reader{}.Read(t.Context(), ports.File{Content: []byte(content)})
	require.NoError(t, err)
	assert.Equal(t, "1234567890", statement.ClientID)
}
