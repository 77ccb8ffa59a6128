// Package newssearch finds a company's headlines in Google News, whose terms allow only personal, non-commercial use.
package newssearch

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/url"
	"strings"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Client is the news search's ports.ResearchProvider.
type Client struct {
	web     *upstream.Client
	enabled bool
}

// New returns a Client. It makes no request.
func New(settings upstream.Settings, gate ports.ProviderGate) *Client {
	site := upstream.Site{
		Provider: source.NewsSearch,
		Name:     "Google News",
		Domain:   "news.google.com",
		BaseURL:  settings.BaseURL,
	}
	return &Client{web: upstream.New(site, gate), enabled: settings.Enabled}
}

// Provider names the news search.
func (*Client) Provider() source.Provider { return source.NewsSearch }

var editions = map[instrument.Region]string{
	instrument.India:  "&hl=en-IN&gl=IN&ceid=IN:en",
	instrument.USA:    "&hl=en-US&gl=US&ceid=US:en",
	instrument.Europe: "&hl=en-GB&gl=GB&ceid=GB:en",
}

type feed struct {
	XMLName xml.Name `xml:"rss"`
	Items   []struct {
		Title     string `xml:"title"`
		Link      string `xml:"link"`
		Published string `xml:"pubDate"`
		Publisher string `xml:"source"`
	} `xml:"channel>item"`
}

// Fetch returns the headlines that name the company: the feed carries no tickers.
func (c *Client) Fetch(ctx context.Context, request acquisition.Request) (evidence acquisition.Evidence, err error) {
	name := cmp.Or(shortName(request.Instrument.Name), words(request.Instrument.Symbol))
	switch {
	case request.Dataset != acquisition.Headlines:
		return evidence, c.web.Unsupported(request.Dataset)
	case !c.enabled:
		return evidence, acquisition.Fail(acquisition.NotConfigured,
			"the news search is off; if your use is personal and non-commercial, set AGENT_NEWS_SEARCH_ENABLED=true")
	}
	query := url.QueryEscape(`"` + name + `" (shares OR stock OR earnings) when:30d`)
	body, err := c.web.Get(ctx, upstream.Request{
		URL: "https://news.google.com/rss/search?q=" + query + editions[request.Instrument.Region],
	})
	if err != nil {
		return evidence, err
	}
	var found feed
	if err := xml.Unmarshal(body, &found); err != nil {
		return evidence, c.web.Malformed("it is not an RSS feed")
	}
	for _, item := range found.Items {
		published, _ := time.Parse(time.RFC1123, item.Published)
		headline := strings.TrimSuffix(item.Title, " - "+item.Publisher)
		from := source.NewsSearch.Provenance("", item.Link, request.Now)
		event, usable := upstream.Story(headline, "", item.Publisher, published, from)
		if usable && strings.Contains(" "+words(event.Headline)+" ", " "+name+" ") {
			evidence.News = append(evidence.News, event)
		}
	}
	return evidence, nil
}
