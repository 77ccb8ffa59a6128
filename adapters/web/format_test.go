package web

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/research"
	"agent-gateway/domain/shared/money"
)

func TestFiguresAreWrittenInLakhsAndUnknownIsNotZero(t *testing.T) {
	loss := money.Known(money.Must("-12345678.5"))
	assert.Equal(t, "−₹1,23,45,679", rupees(loss))
	assert.Equal(t, "−₹1,23,45,678.50", exact(loss))
	assert.Equal(t, "₹0", rupees(money.Must("-0.4")))
	assert.Equal(t, "−0.25", number(money.Must("-0.25")))
	assert.Equal(t, "1,00,000.1234", price(money.Must("100000.1234")))
	assert.Equal(t, "39.80", price(money.Must("39.8")))
	assert.Equal(t, "0.000493", number(0.00049312))
	for _, write := range []func(any) string{rupees, exact, signed, number, price, percent} {
		assert.Equal(t, "—", write((*money.Amount)(nil)))
	}
}

func TestAHeadlineAndItsAddressStayText(t *testing.T) {
	events := []research.Event{{Headline: "<u>Profit</u> rises", Origin: research.Origin{URL: new("javascript://example.com/%0Aalert(1)")}}}
	table, err := tableOf("News", events, "headline:prose", "source_url:link")
	require.NoError(t, err)
	set, err := templatesOf("research-facts")
	require.NoError(t, err)
	var html strings.Builder
	require.NoError(t, set.ExecuteTemplate(&html, "table", table))
	assert.Contains(t, html.String(), "&lt;u&gt;Profit&lt;/u&gt; rises")
	assert.NotContains(t, html.String(), "href")
}
