package eodhd

import (
	"context"
	"net/url"
	"slices"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/acquisition"
	"agent-gateway/domain/news"
	"agent-gateway/domain/source"
)

func (c *Client) headlines(ctx context.Context, request acquisition.Request) (evidence acquisition.Evidence, err error) {
	var stories []struct {
		Date, Title, Content, Link string
		Symbols                    []string
	}
	if err := c.get(ctx, "https://eodhd.com/api/news?fmt=json&limit=50&s="+url.QueryEscape(request.Symbol), newsCost, &stories); err != nil {
		return evidence, err
	}
	for _, story := range stories {
		published, undated := time.Parse(time.RFC3339, story.Date)
		if undated != nil || story.Title == "" || !upstream.IsWebLink(story.Link) || !slices.Contains(story.Symbols, request.Symbol) {
			continue
		}
		link, _ := url.Parse(story.Link)
		from := source.EODHD.Provenance(request.Symbol, story.Link, request.Now)
		from.PublishedAt = published.UTC()
		evidence.News = append(evidence.News, news.Event{
			Headline: upstream.Text(story.Title, upstream.MaxHeadline), Summary: upstream.Text(story.Content, upstream.MaxSummary),
			Publisher: link.Hostname(), Source: from,
		})
	}
	return evidence, nil
}
