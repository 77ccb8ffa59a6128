package yahoomcp

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// answer judges a tool's structured content: its form, then its subject, its age and whether it is enough.
func (m mapping) answer(content []byte, command acquisition.Command, now time.Time) (acquisition.Answer, error) {
	r, err := parseResult(content)
	if err != nil {
		return acquisition.Answer{}, err
	}
	if field := r.conflict(command); field != "" {
		return acquisition.Answer{}, acquisition.Fail(acquisition.IdentityConflict,
			"the Yahoo MCP result's %s is missing or not that of %s", field, command.Symbol)
	}
	if err := m.checkAge(r.AsOf.Time, now); err != nil {
		return acquisition.Answer{}, err
	}
	from := source.Provenance{
		Provider:    source.YahooMCP,
		Symbol:      command.Symbol,
		URL:         "https://finance.yahoo.com/quote/" + url.PathEscape(command.Symbol),
		Tool:        m.Tool,
		Adapter:     adapterVersion,
		AsOf:        r.AsOf.Time,
		RetrievedAt: now,
		Confidence:  resultConfidence,
	}
	if upstream.IsWebLink(r.SourceURL) && !credentialWords.MatchString(bareKey(r.SourceURL)) {
		from.URL = r.SourceURL
	}
	answer := acquisition.Answer{
		Evidence: r.evidence(from),
		Source:   from,
		Exchange: upstream.Text(r.Exchange, upstream.MaxName),
		Currency: r.Currency.ISO(),
	}
	answer.Empty = command.Requirement == acquisition.CurrentNews && r.NewsQuerySucceeded && len(answer.News) == 0
	if answer.Empty {
		return answer, nil
	}
	needsPrice := command.Requirement == acquisition.LatestPrice || command.Requirement == acquisition.ValuationInputs
	if !answer.Completes(command.Requirement, *m.MinimumItems) || needsPrice && !r.Price.Known {
		return acquisition.Answer{}, acquisition.Fail(acquisition.Incomplete,
			"the Yahoo MCP result is not enough for %s", command.Requirement)
	}
	for _, field := range m.RequiredFields {
		if !r.provides(field, answer.Evidence) {
			return acquisition.Answer{}, acquisition.Fail(acquisition.Incomplete,
				"the Yahoo MCP result lacks the required field %s", field)
		}
	}
	return answer, nil
}

// conflict names the first identity field that is not what was asked for.
func (r result) conflict(command acquisition.Command) string {
	otherCurrency := func(p observation) bool {
		return p.Currency != "" && r.Currency != "" && p.Currency.ISO() != r.Currency.ISO()
	}
	switch {
	case !strings.EqualFold(r.GlobalInstrumentID, string(command.InstrumentID)):
		return "globalInstrumentId"
	case !strings.EqualFold(r.Symbol, command.Symbol):
		return "symbol"
	case command.Exchange != "" && instrument.ExchangeFamily(r.Exchange) != instrument.ExchangeFamily(command.Exchange):
		return "exchange"
	case command.Currency != "" && r.Currency.ISO() != figures.Currency(command.Currency).ISO(),
		slices.ContainsFunc(r.Prices, otherCurrency):
		return "currency"
	}
	return ""
}

func (m mapping) checkAge(asOf, now time.Time) error {
	switch {
	case asOf.After(now.Add(news.ClockSkew)):
		return acquisition.Fail(acquisition.Stale,
			"the Yahoo MCP result is dated in the future; check the server's clock")
	case m.MaxAgeSeconds == nil:
		return nil
	case asOf.IsZero():
		return acquisition.Fail(acquisition.Incomplete, "the Yahoo MCP result has no asOf, which maxAgeSeconds needs")
	case now.Sub(asOf) > time.Duration(*m.MaxAgeSeconds)*time.Second:
		return acquisition.Fail(acquisition.Stale, "the Yahoo MCP result is more than %d seconds old", *m.MaxAgeSeconds)
	}
	return nil
}

// provides looks among the records that were kept, so a figure with no usable unit does not count.
func (r result) provides(field string, e acquisition.Evidence) bool {
	metric, _ := facts.MetricNamed(field)
	return field == "latestPrice" && r.Price.Known ||
		slices.ContainsFunc(e.Facts, func(f facts.Fact) bool { return f.Metric == metric }) ||
		slices.ContainsFunc(e.Snapshots, func(s facts.Snapshot) bool { return string(s.Metric) == field }) ||
		slices.ContainsFunc(e.Profiles, func(p facts.Profile) bool {
			return map[string]string{"companyName": p.Name, "sector": p.Sector, "industry": p.Industry}[field] != ""
		})
}
