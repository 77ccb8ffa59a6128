package eodhd

import (
	"context"
	"net/url"
	"slices"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
)

func (c *Client) headlines(
	ctx context.Context, request acquisition.Request,
) (evidence acquisition.Evidence, err error) {
	var stories []struct {
		Date, Title, Content, Link string
		Symbols                    []string
	}
	address := "https://eodhd.com/api/news?fmt=json&limit=50&s=" + url.QueryEscape(request.Symbol)
	if err := c.get(ctx, address, newsCost, &stories); err != nil {
		return evidence, err
	}
	for _, story := range stories {
		published, _ := time.Parse(time.RFC3339, story.Date)
		link, err := url.Parse(story.Link)
		if err != nil || !slices.Contains(story.Symbols, request.Symbol) {
			continue
		}
		from := source.EODHD.Provenance(request.Symbol, story.Link, request.Now)
		if event, usable := upstream.Story(story.Title, story.Content, link.Hostname(), published, from); usable {
			evidence.News = append(evidence.News, event)
		}
	}
	return evidence, nil
}
