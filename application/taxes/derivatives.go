package taxes

import (
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
)

// resultsOf lets the working count futures and options as business income.
func resultsOf(b *book.Book, accounts ledger.Selection) tax.Derivatives {
	return func(year calendar.FinancialYear) (money.Decimal, int) {
		realised := b.Realised(accounts, year)
		return realised.Net(), len(realised.Unresolved)
	}
}

// DerivativeTotals is a year's futures and options, which are business income and outside est_tax.
type DerivativeTotals struct {
	Result     money.Amount `json:"result" label:"result after charges"`
	Turnover   money.Amount `json:"turnover"`
	Unresolved int          `json:"unresolved" label:"contracts left out" jsonschema:"Expired contracts with no settlement price, which are left out"`
}

func (f *file) derivativeTotals() *DerivativeTotals {
	r := f.derivatives
	if len(r.Trades)+len(r.Unresolved) == 0 {
		return nil
	}
	return &DerivativeTotals{money.Rounded(r.Net()), money.Rounded(r.Turnover), len(r.Unresolved)}
}

// DerivativeTrade is an opening fill with what closed it.
type DerivativeTrade struct {
	Contract  string        `json:"contract"`
	Account   string        `json:"account"`
	Opened    calendar.Date `json:"opened"`
	Closed    calendar.Date `json:"closed"`
	Quantity  money.Decimal `json:"quantity"`
	BuyValue  money.Amount  `json:"buy_value"`
	SellValue money.Amount  `json:"sell_value"`
	Profit    money.Amount  `json:"profit"`
	Charges   money.Amount  `json:"charges" label:"Charges with STT"`
	Turnover  money.Amount  `json:"turnover"`
}

func (f *file) derivativeRow(trade **book.Trade) DerivativeTrade {
	t := *trade
	return DerivativeTrade{
		t.Name,
		f.Portfolio.Account(t.Account).Name,
		t.Opened.Date,
		t.Closed.Date,
		t.Quantity,
		money.Rounded(t.BuyValue),
		money.Rounded(t.SellValue),
		money.Rounded(t.Profit()),
		money.Rounded(t.Charges),
		money.Rounded(t.Profit().Abs()),
	}
}
