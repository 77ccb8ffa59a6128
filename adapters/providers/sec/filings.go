package sec

import (
	"context"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/instrument"
)

type disclosure struct {
	// code is an item of form 8-K, or another form.
	code, title string
	kind        news.Type
	direction   news.Direction
}

// disclosures are in order of weight: a filing with several items is known by the first here.
var disclosures = []disclosure{
	{"1.03", "Bankruptcy or receivership", news.CriticalRegulatory, news.StrongNegative},
	{"4.02", "Earlier financial statements can no longer be relied on", news.AccountingCrisis, news.StrongNegative},
	{"NT 10-K", "Annual report will be late", news.RegulatoryEvent, news.Negative},
	{"NT 10-Q", "Quarterly report will be late", news.RegulatoryEvent, news.Negative},
	{"NT 20-F", "Annual report will be late", news.RegulatoryEvent, news.Negative},
	{"4.01", "Change of auditor", news.AuditorConcern, news.Uncertain},
	{
		"3.01",
		"Notice of delisting, a failed listing rule or a transfer of listing",
		news.RegulatoryEvent,
		news.Uncertain,
	},
	{"2.06", "Material impairment", news.MajorAnnouncement, news.Negative},
	{"1.05", "Material cybersecurity incident", news.MajorAnnouncement, news.Negative},
	{"5.01", "Change in control", news.ManagementChange, news.Uncertain},
	{"5.02", "Change of directors or officers, or of their pay", news.ManagementChange, news.Uncertain},
	{"2.01", "Acquisition or disposal completed", news.MajorAnnouncement, news.Uncertain},
	// As often a loan as an order.
	{"1.01", "Material agreement made", news.MajorAnnouncement, news.Uncertain},
	{"1.02", "Material agreement ended", news.MajorAnnouncement, news.Uncertain},
	{"2.02", "Results announced", news.Other, news.Uncertain},
	{"5.07", "Shareholders' vote", news.Other, news.Uncertain},
	{"8-K", "Current report", news.Other, news.Uncertain},
	{"6-K", "Foreign issuer's report", news.Other, news.Uncertain},
	{"10-K", "Annual report", news.Other, news.Uncertain},
	{"20-F", "Annual report", news.Other, news.Uncertain},
	{"40-F", "Annual report", news.Other, news.Uncertain},
	{"10-Q", "Quarterly report", news.Other, news.Uncertain},
}

// filings reads the recent page, which holds a year or a thousand filings, whichever is more.
func (c *Client) filings(ctx context.Context, request acquisition.Request) (evidence acquisition.Evidence, err error) {
	var response struct {
		CIK     cik
		Filings struct {
			Recent struct{ AccessionNumber, FilingDate, Form, Items []string }
		}
	}
	if err := c.get(ctx, "https://data.sec.gov/submissions/CIK"+request.Symbol+".json", &response); err != nil {
		return evidence, err
	}
	if err := c.web.Confirm(request, instrument.Identity{Symbol: response.CIK.String()}); err != nil {
		return evidence, err
	}
	recent := response.Filings.Recent
	n := len(recent.Form)
	if len(recent.AccessionNumber) != n || len(recent.FilingDate) != n || len(recent.Items) != n {
		return evidence, c.web.Malformed("its columns differ in length")
	}
	for i, form := range recent.Form {
		codes := []string{strings.TrimSuffix(form, "/A")}
		if codes[0] == "8-K" {
			codes = append(codes, strings.Split(recent.Items[i], ",")...)
		}
		at := slices.IndexFunc(disclosures, func(d disclosure) bool { return slices.Contains(codes, d.code) })
		filed := upstream.Day(recent.FilingDate[i])
		if at < 0 || filed.IsZero() || filed < request.From {
			continue
		}
		d := disclosures[at]
		from := response.CIK.filing(recent.AccessionNumber[i], recent.FilingDate[i], request.Now)
		from.Field = d.code
		evidence.Events = append(evidence.Events, news.Event{
			Headline: form + ": " + d.title, Publisher: "SEC EDGAR", Type: d.kind, Direction: d.direction, Source: from,
		})
	}
	return evidence, nil
}
