package upstream

import (
	"time"

	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/source"
)

// Profile returns what a provider says of a company's business, as plain text of a bounded length.
func Profile(name, sector, industry, description string, from source.Provenance) facts.Profile {
	return facts.Profile{
		Name:        Text(name, MaxName),
		Sector:      Text(sector, MaxName),
		Industry:    Text(industry, MaxName),
		Description: Text(description, maxSummary),
		Source:      from,
	}
}

// Story returns a headline as plain text of a bounded length.
// It is usable if it has words, a time, and a link in from.URL.
func Story(
	headline, summary, publisher string, published time.Time, from source.Provenance,
) (story news.Event, usable bool) {
	from.PublishedAt = published.UTC()
	story = news.Event{
		Headline:  Text(headline, maxHeadline),
		Summary:   Text(summary, maxSummary),
		Publisher: Text(publisher, MaxName),
		Source:    from,
	}
	return story, story.Headline != "" && published.Unix() > 0 && IsWebLink(from.URL)
}

// Finish puts a downloaded chain in order, and refuses one that nothing could be valued from.
func (c *Client) Finish(chain *chains.Chain) (*chains.Chain, error) {
	switch {
	case len(chain.Series) == 0:
		return nil, acquisition.Fail(acquisition.UnknownSymbol,
			"%s lists no options on %s", c.site.Name, chain.Underlying)
	case chain.ObservedAt.IsZero() || !chain.Spot.IsPos():
		return nil, c.Malformed("an option chain has no time or no underlying price")
	}
	chain.Sort()
	return chain, nil
}
