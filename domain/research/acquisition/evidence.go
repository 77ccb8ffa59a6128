package acquisition

import (
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/pricehistory"
)

// Evidence is typed records about one instrument: a provider's answer, or all that is stored.
type Evidence struct {
	// Facts may hold several filings' values for one period; the merge keeps them as history.
	Facts     []facts.Fact
	Snapshots []facts.Snapshot
	Profiles  []facts.Profile
	Prices    []pricehistory.Price
	Splits    []pricehistory.Split
	Dividends []pricehistory.Dividend
	// News is headlines about this very company. Those outside news.Window are dropped on arrival.
	News []news.Event
	// Events is announcements and filings, of any age.
	Events       []news.Event
	Shareholding []shareholding.Snapshot
}

// Add appends all of more.
func (e *Evidence) Add(more Evidence) {
	e.Facts = append(e.Facts, more.Facts...)
	e.Snapshots = append(e.Snapshots, more.Snapshots...)
	e.Profiles = append(e.Profiles, more.Profiles...)
	e.Prices = append(e.Prices, more.Prices...)
	e.Splits = append(e.Splits, more.Splits...)
	e.Dividends = append(e.Dividends, more.Dividends...)
	e.News = append(e.News, more.News...)
	e.Events = append(e.Events, more.Events...)
	e.Shareholding = append(e.Shareholding, more.Shareholding...)
}

// Size returns the number of records.
func (e Evidence) Size() int {
	return len(e.Facts) + len(e.Snapshots) + len(e.Profiles) + len(e.Prices) + len(e.Splits) + len(e.Dividends) +
		len(e.News) + len(e.Events) + len(e.Shareholding)
}
