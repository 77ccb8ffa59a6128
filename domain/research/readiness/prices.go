package readiness

import (
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/company"
)

// longestBreak is the most days from one trading day to the next, over a weekend with holidays.
const longestBreak = 5

func (a assessor) latestPrice() []input { return []input{a.price(priceAge)} }

// price is fresh for maxAge, and a close until the exchange next opens. No holidays are known,
// so a recent close also stands while a provider has just given it as the latest.
func (a assessor) price(maxAge time.Duration) input {
	price := a.LatestPrice()
	if price == nil {
		return a.needed("LATEST_USABLE_PRICE", maxAge, nil)
	}
	usable := a.needed("LATEST_USABLE_PRICE", maxAge, []company.Citation{a.CitePrice(*price)})
	read := price.Source.RetrievedAt
	justRead := !price.Source.Imported && (a.now.Sub(read) <= maxAge || a.Session.ShutSince(read, a.now))
	holiday := justRead && a.Session.IsClose(*price) && a.Session.Day(read)-price.Day < longestBreak
	usable.fresh = usable.fresh || a.Session.Stands(*price, a.now) || holiday
	return usable
}

// priceHistory ages from when the series was last read: a quote alone adds a day but leaves any gap before it.
func (a assessor) priceHistory() []input {
	series := input{id: "DURABLE_PRICE_OBSERVATIONS", importance: Mandatory}
	if n := len(a.Prices); n >= 2 {
		last := a.Prices[n-1]
		before := a.Prices[n-2]
		series.cites = []company.Citation{a.CitePrice(last), a.CitePrice(a.Prices[0])}
		read := a.attempts[acquisition.PriceHistory].AnsweredAt
		if read.IsZero() {
			read = a.Session.Observed(last)
		}
		justRead := a.now.Sub(read) <= historyAge || a.Session.ShutSince(read, a.now)
		unbroken := last.Day-before.Day <= longestBreak && a.Session.Day(a.now)-last.Day <= longestBreak
		series.fresh = justRead && unbroken
	}
	return []input{
		series,
		important("FIFTY_OBSERVATION_TECHNICAL_BASIS", onlyIf(len(a.Prices) >= company.ShortWindow, series.cites)),
		supporting("ONE_HUNDRED_FIFTY_OBSERVATION_TECHNICAL_BASIS",
			onlyIf(len(a.Prices) >= company.LongWindow, series.cites)),
	}
}
