package statements_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/ports"
)

// rowsAndKinds reads a file, and writes each event with its kind if it was left out.
func rowsAndKinds(t *testing.T, text string, mappings ...ports.Mapping) (rows []string) {
	t.Helper()
	file := ports.File{Name: "file.csv", Content: []byte(text)}
	statement, err := statements.Reader{}.Read(t.Context(), file, mappings...)
	require.NoError(t, err)
	for _, e := range statement.Events {
		e.Account = ledgertest.Main
		row := ledgertest.Rows([]*ledger.Event{&e})[0]
		rows = append(rows, strings.TrimSpace(row+" "+string(e.Details().LeftOut)))
	}
	return rows
}

func TestDhansCommodityContractsAreReadFromTheirValues(t *testing.T) {
	assert.Equal(t, []string{
		"2025-02-04 BUY 2 SILVERM25FEBFUT for 900000",
		"2025-02-04 SELL 2 SILVERM25FEBFUT for 912000",
		"2025-02-05 LEFT_OUT 1 for 40000 CONTRACT",
	}, rowsAndKinds(t, `Date,Scrip Name,Exchange,Bill No.,Buy Qty.,Buy Value,Sell Qty.,Sell Value,Brokerage,STT,Gross Amount
04 Feb 2025,FUT SILVERM 28 Feb 2025,MCX,7,2,900000,2,912000,0,0,12000
05 Feb 2025,JEERA MARCH,NCDEX,8,1,40000,0,0,0,0,-40000
`))
}

func TestUpstoxsCommodityContractsAreReadIfTheAmountShowsTheLot(t *testing.T) {
	assert.Equal(t, []string{
		"2025-06-16 BUY 200 CRUDEOIL25JULFUT for 1200000",
		"2025-06-17 LEFT_OUT 2 CONTRACT",
	}, rowsAndKinds(t, `Date,Company,Amount,Exchange,Segment,Scrip Code,Expiry,Trade Num,Side,Quantity,Price
2025-06-16,CRUDEOIL,1200000,MCX,COM,,2025-07-21,1,Buy,2,6000
2025-06-17,CRUDEOIL,12200,MCX,COM,,2025-07-21,2,Sell,2,6100
`))
}

func TestAngelOnesCommodityContractsAreRaised(t *testing.T) {
	assert.Equal(t, []string{"2025-06-16 LEFT_OUT 100 CONTRACT"},
		rowsAndKinds(t, `Scrip/Contract,Buy/Sell,Buy Price,Sell Price,Quantity,Segment,Exchange,Order ID,Date
FUTCOM GOLDM 04JUL2025,Buy,95000,,100,COMMODITY,MCX,1,2025-06-16
FUTCOM GOLDM 04JUL2025,Buy,,,0,COMMODITY,MCX,1,2025-06-16
`))
}

func TestInteractiveBrokersAwardsAreReadAndTheRestIsRaised(t *testing.T) {
	assert.ElementsMatch(t, []string{
		"2024-09-02 BUY 4 IBKR for 480",
		"2024-09-02 SELL 1 IBKR for 120",
		"2024-08-15 INTEREST for 25",
		"2024-03-04 LEFT_OUT 1 for 310 CONTRACT",
		"2024-03-05 LEFT_OUT 1000 T 4 2030 for 990 SALE",
		"2024-03-07 LEFT_OUT 3 AAA for 30 TRADE_REVERSAL",
		"2024-05-06 LEFT_OUT 12 AAA UNITS_IN",
		"2024-05-07 LEFT_OUT 7 BBB UNITS_OUT",
	}, rowsAndKinds(t, `Statement,Header,Field Name,Field Value
Statement,Data,Period,"January 1, 2024 - December 31, 2024"
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Code
Trades,Data,Order,Equity and Index Options,USD,AAA 21JUN24 50 C,2024-03-04,-1,3.1,310,O
Trades,Data,Order,Bonds,USD,T 4 2030,2024-03-05,-1000,99,990,C
Trades,Data,Order,Forex,USD,EUR.USD,2024-03-06,100,1.1,-110,
Trades,Data,Order,Stocks,USD,AAA,2024-03-07,-3,10,30,Ca
Transfers,Header,Asset Category,Currency,Symbol,Date,Type,Direction,Qty
Transfers,Data,Stocks,USD,AAA,2024-05-06,ACATS,In,12
Transfers,Data,Stocks,USD,BBB,2024-05-07,ACATS,Out,-7
Bond Interest Received,Header,Currency,Date,Description,Amount
Bond Interest Received,Data,USD,2024-08-15,Bond Coupon Payment,25
Grant Activity,Header,Symbol,Report Date,Description,Award Date,Vesting Date,Quantity,Price,Value
Grant Activity,Data,IBKR,2024-02-01,Stock Award Grant for Cash Deposit,2024-02-01,2025-02-03,2,90,180
Grant Activity,Data,IBKR,2024-09-03,Stock Award Vesting,2023-09-01,2024-09-02,4,120,480
Grant Activity,Data,IBKR,2024-09-03,Stock Award Withholding,2023-09-01,2024-09-02,-1,120,-120
`))
}

func TestNoRowOfARegistrarWithAnAmountIsANotice(t *testing.T) {
	assert.Equal(t, []string{
		"2022-02-01 LEFT_OUT 10 ACME FUND for 500 UNITS_OUT",
		"2022-03-01 LEFT_OUT ACME FUND for 70 PAYMENT",
		"2022-06-01 LEFT_OUT 4 ACME FUND for 200 TRADE_REVERSAL",
		"2022-07-01 LEFT_OUT ACME FUND for 9 INCOME_ADJUSTMENT",
	}, rowsAndKinds(t, `FOLIO_NUMBER,SCHEME_NAME,TRADE_DATE,TRANSACTION_TYPE,AMOUNT,UNITS,PRICE
1,Acme Fund,01-FEB-2022,Transmission Out,-500,-10,50
1,Acme Fund,01-MAR-2022,Interest on delayed refund,70,,
1,Acme Fund,01-APR-2022,Refund,2000,,
1,Acme Fund,01-MAY-2022,Transaction charges,100,,
1,Acme Fund,01-JUN-2022,Purchase Rejection,-200,-4,50
1,Acme Fund,01-JUL-2022,TDS on above,9,,
`))
}

func TestAMappingRaisesWhatItsFilterDropsUnlessNothingMoved(t *testing.T) {
	mapping := ports.Mapping{
		Name:   "other",
		Header: []string{"day", "scrip", "side", "units", "rate", "state"},
		Only:   map[string][]string{"state": {"DONE"}},
	}
	mapping.Columns.Date = "day"
	mapping.Columns.Symbol = "scrip"
	mapping.Columns.Type = "side"
	mapping.Columns.Quantity = "units"
	mapping.Columns.Price = "rate"
	assert.Equal(t, []string{
		"2024-05-02 LEFT_OUT 6 UNEXPLAINED",
		"2024-05-03 LEFT_OUT 25 CONTRACT",
	}, rowsAndKinds(t, `Day,Scrip,Side,Units,Rate,State
2024-05-01,ACME,Buy,5,10,Cancelled
2024-05-02,ACME,Sell,6,10,Part done
2024-05-03,NIFTY24MAYFUT,Buy,25,22000,Done
soon,ACME,Buy,some,10,Draft
`, mapping))
}
