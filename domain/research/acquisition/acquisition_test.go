package acquisition_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

var now = evidence.Now

func TestAnAnswerCannotClaimAnothersAuthorityOrTheFuture(t *testing.T) {
	today := calendar.DateOf(now)
	inDollars, postdated := evidence.Price(today-1, "9"), evidence.Fact(source.SEC, facts.PAT, facts.Annual, "2026-03-31", "1")
	inDollars.Currency, postdated.Source.PublishedAt = "USD", now.AddDate(1, 0, 0)
	headline := evidence.Event(source.SEC, "MADE_UP", "", 3)
	shouted := headline
	shouted.Headline = strings.ToLower(headline.Headline)

	accepted := acquisition.Evidence{
		Facts: []facts.Fact{
			evidence.Fact(source.SEC, facts.Revenue, facts.Annual, "2026-03-31", "1"),
			evidence.Fact(source.SEC, facts.Revenue, facts.Annual, "2027-03-31", "1"), postdated,
		},
		Prices: []pricehistory.Price{evidence.Price(today, "0"), inDollars, evidence.Price(today, "8")},
		News:   []news.Event{headline, shouted, evidence.Event(source.SEC, news.Other, "", 31), evidence.Event(source.SEC, news.Other, "", -1)},
	}.Accepted(source.YahooMCP, evidence.Kaveri("NSE"), now, false)

	require.Equal(t, "1 1 1", fmt.Sprint(len(accepted.Facts), len(accepted.Prices), len(accepted.News)))
	assert.Equal(t, source.YahooAuthority, accepted.Facts[0].Source.Provider.Authority())
	assert.Equal(t, "OTHER UNCERTAIN", fmt.Sprint(accepted.News[0].Type, " ", accepted.News[0].Direction))
}
