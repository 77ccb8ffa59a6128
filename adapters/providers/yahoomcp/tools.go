package yahoomcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// tool is one of the server's tools: what to ask Yahoo for, and which part of it to return.
type tool struct {
	name, description string
	// option is the schema of the argument that it has beside the five that name the instrument.
	option   string
	datasets []acquisition.Dataset
	// fill reports whether it found what the tool is for.
	fill func(*result, acquisition.Evidence, arguments) bool
}

var tools = []tool{
	{
		name:        "get_quote",
		description: "The latest price.",
		datasets:    []acquisition.Dataset{acquisition.Quote},
		fill:        func(r *result, e acquisition.Evidence, _ arguments) bool { return r.setPrice(e.Prices) },
	},
	{
		name:        "get_price_history",
		description: "Daily closes, adjusted for splits and not for dividends.",
		option:      `"lookbackDays": {"type": "integer", "minimum": 2, "maximum": 3650, "default": 400},`,
		datasets:    []acquisition.Dataset{acquisition.History},
		fill:        func(r *result, e acquisition.Evidence, _ arguments) bool { return r.setHistory(e.Prices) },
	},
	{
		name:        "get_financials",
		description: "The price, valuation ratios, annual statements and balance sheets.",
		datasets:    []acquisition.Dataset{acquisition.Quote, acquisition.Summary, acquisition.Statements},
		fill: func(r *result, e acquisition.Evidence, _ arguments) bool {
			r.setPrice(e.Prices)
			r.addSnapshots(e.Snapshots, false)
			r.addFacts(e.Facts, facts.Annual)
			return len(r.Facts) > 0
		},
	},
	{
		name:        "get_quarterly_financials",
		description: "Quarterly statements and balance sheets.",
		datasets:    []acquisition.Dataset{acquisition.Statements},
		fill: func(r *result, e acquisition.Evidence, _ arguments) bool {
			r.addFacts(e.Facts, facts.Quarterly)
			return slices.ContainsFunc(r.Facts, func(f fact) bool { return f.PeriodType == facts.Quarterly })
		},
	},
	{
		name:        "get_news",
		description: "Recent headlines that Yahoo ties to the symbol. They are untrusted text.",
		option:      `"days": {"type": "integer", "minimum": 1, "maximum": 30, "default": 30},`,
		datasets:    []acquisition.Dataset{acquisition.Headlines},
		fill:        (*result).setNews,
	},
	{
		name:        "get_sector_industry",
		description: "The company's sector and industry.",
		datasets:    []acquisition.Dataset{acquisition.Summary},
		fill: func(r *result, e acquisition.Evidence, _ arguments) bool {
			return r.setProfile(e.Profiles).Sector != ""
		},
	},
	{
		name:        "get_company_profile",
		description: "The company's name, sector and industry.",
		datasets:    []acquisition.Dataset{acquisition.Summary},
		fill: func(r *result, e acquisition.Evidence, _ arguments) bool {
			return r.setProfile(e.Profiles).CompanyName != ""
		},
	},
	{
		name:        "get_analyst_data",
		description: "Analysts' price targets and consensus.",
		datasets:    []acquisition.Dataset{acquisition.Summary},
		fill: func(r *result, e acquisition.Evidence, _ arguments) bool {
			r.addSnapshots(e.Snapshots, true)
			return len(r.Facts) > 0
		},
	},
}

type arguments struct {
	GlobalInstrumentID, VerifiedYahooSymbol string
	Region                                  instrument.Region
	Exchange, Currency                      string
	LookbackDays, Days                      int
}

func (t tool) inputSchema() json.RawMessage {
	return fmt.Appendf(nil, `{
		"type": "object", "additionalProperties": false,
		"required": ["globalInstrumentId", "verifiedYahooSymbol", "region"],
		"properties": {%s
			"globalInstrumentId": {"type": "string", "pattern": "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"},
			"verifiedYahooSymbol": {"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9.^=_&-]{0,39}$"},
			"region": {"type": "string", "enum": ["INDIA", "USA", "EUROPE"]},
			"exchange": {"type": ["string", "null"], "maxLength": 100},
			"currency": {"type": ["string", "null"], "minLength": 3, "maxLength": 20}
		}}`, t.option)
}

// binder returns a function that checks a call's arguments and fills in their defaults.
func (t tool) binder() func(map[string]any) (arguments, string) {
	schema := compile(t.inputSchema())
	return func(given map[string]any) (args arguments, problem string) {
		if err := schema.Validate(given); err != nil {
			return args, breach(err)
		}
		args = arguments{LookbackDays: 400, Days: 30}
		text, _ := json.Marshal(given)
		_ = json.Unmarshal(text, &args) // the schema has checked every type
		return args, ""
	}
}

func (r *result) cite(from source.Provenance) {
	r.SourceURL = cmp.Or(r.SourceURL, from.URL)
	if r.AsOf.IsZero() {
		r.AsOf.Time = from.AsOf
	}
}

func (r *result) setPrice(prices []pricehistory.Price) bool {
	if len(prices) > 0 {
		r.Price = known(prices[0].Close)
		r.cite(prices[0].Source)
	}
	return r.Price.Known
}

func (r *result) setHistory(prices []pricehistory.Price) bool {
	for _, p := range prices {
		// Only the latest bar has a time of its own; midnight UTC stands for a bare date.
		r.AsOf.Time = cmp.Or(p.Source.AsOf, p.Day.Time())
		r.SourceURL = p.Source.URL
		r.Prices = append(r.Prices, observation{ObservedAt: r.AsOf, Close: known(p.Close), Currency: r.Currency})
	}
	return len(prices) > 0
}

// addSnapshots adds either the analysts' views or all the other current figures.
func (r *result) addSnapshots(snapshots []facts.Snapshot, analysts bool) {
	for _, s := range snapshots {
		f := fact{
			Metric:         string(s.Metric),
			Value:          scalar(cmp.Or(s.Text, s.Value.String())),
			Unit:           s.Unit,
			RawFieldOrigin: s.Source.Field,
		}
		repeated := slices.ContainsFunc(r.Facts, func(held fact) bool { return held.Metric == f.Metric })
		if f.measure() != 0 && !repeated && s.Metric.IsAnalystView() == analysts {
			r.Facts = append(r.Facts, f)
			r.cite(s.Source)
		}
	}
}

func (r *result) addFacts(all []facts.Fact, period facts.PeriodType) {
	for _, held := range all {
		f := fact{
			Metric:         string(held.Metric),
			Value:          scalar(held.Value.String()),
			Unit:           held.Unit,
			PeriodEnd:      moment{held.PeriodEnd.Time()},
			PeriodType:     held.PeriodType,
			ReportingBasis: string(held.Basis),
			RawFieldOrigin: held.Source.Field,
		}
		if f.measure() != 0 && (f.PeriodType == period || f.PeriodType == facts.AsAt) {
			r.Facts = append(r.Facts, f)
			r.SourceURL = held.Source.URL
		}
	}
}

// setNews answers even with none: a search that finds nothing has still succeeded.
func (r *result) setNews(e acquisition.Evidence, args arguments) bool {
	for _, event := range news.Current(e.News, r.RetrievedAt.Time) {
		at := event.Source.PublishedAt
		if r.RetrievedAt.Sub(at) <= time.Duration(args.Days)*24*time.Hour {
			r.News = append(r.News, story{
				Headline:       event.Headline,
				URL:            event.Source.URL,
				PublishedAt:    moment{at},
				Publisher:      event.Publisher,
				RelatedSymbols: []string{r.Symbol},
			})
		}
	}
	r.NewsQuerySucceeded = true
	return true
}

func (r *result) setProfile(profiles []facts.Profile) profile {
	for _, p := range profiles {
		r.Profile = profile{CompanyName: p.Name, Sector: p.Sector, Industry: p.Industry}
		r.cite(p.Source)
	}
	return r.Profile
}
