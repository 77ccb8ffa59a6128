package yahoo

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
)

// headlines keeps the stories that Yahoo ties to the symbol: a search also returns other firms' news.
func (c *Client) headlines(
	ctx context.Context, request acquisition.Request,
) (evidence acquisition.Evidence, err error) {
	var response struct {
		News *[]struct {
			Title, Link, Publisher string
			ProviderPublishTime    int64
			RelatedTickers         []string
		}
	}
	address := host + "/v1/finance/search?q=" + url.QueryEscape(request.Symbol) + "&newsCount=20&quotesCount=0"
	if err := c.web.GetJSON(ctx, upstream.Request{URL: address}, &response); err != nil {
		return evidence, err
	}
	if response.News == nil {
		return evidence, c.web.Malformed("it has no list of news")
	}
	for _, story := range *response.News {
		related := slices.ContainsFunc(story.RelatedTickers, func(ticker string) bool {
			return strings.EqualFold(ticker, request.Symbol)
		})
		from := source.Yahoo.Provenance(request.Symbol, story.Link, request.Now)
		event, usable := upstream.Story(story.Title, "", story.Publisher, time.Unix(story.ProviderPublishTime, 0), from)
		if related && usable {
			evidence.News = append(evidence.News, event)
		}
	}
	return evidence, nil
}
