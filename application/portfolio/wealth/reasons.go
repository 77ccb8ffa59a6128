package wealth

import (
	"errors"
	"fmt"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/returns"
)

// fixPrices is the step that supplies a missing price.
const fixPrices = "Run agent-gateway refresh, or import a PRICE row."

// wordMissing says what keeps a return from being known, and what to do.
func wordMissing(missing *returns.Missing) string {
	switch missing.What {
	case returns.PriceOnDay:
		return fmt.Sprintf("No price on %s. %s", missing.Date, fixPriceOf(missing.Security))
	case returns.TransferPrice:
		return fmt.Sprintf("No price for the transfer on %s. %s", missing.Date, fixPrices)
	case returns.ClosingPrice:
		return "No current price or exchange rate. " + fixPriceOf(missing.Security)
	case returns.ExchangeRate:
		return fmt.Sprintf("No %s rate on %s. Run agent-gateway refresh, or give the row an fx_rate.",
			missing.Currency, missing.Date)
	}
	return "A purchase or corporate action is missing. " +
		"The tax_lots report and portfolio_get_connections say what to add."
}

func fixPriceOf(security *ledger.Security) string {
	isFund := security.ISIN.IsFund() || security.Class.IsFund()
	if isFund && security.Listed != ledger.Yes {
		return "Run agent-gateway refresh, or import AMFI's NAV history report or a PRICE row."
	}
	return fixPrices
}

func whyNoTWR(err error) string {
	if _, unpriced := errors.AsType[*returns.UnpricedDayError](err); unpriced {
		return fmt.Sprintf("No TWR: %v; run agent-gateway refresh.", err)
	}
	return fmt.Sprintf("No TWR: %v.", err)
}
