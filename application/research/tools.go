package research

import (
	"context"

	"agent-gateway/application/registry"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/scoring"
	"agent-gateway/domain/shared/access"
)

// The names of the tools that the research routes call.
const (
	ReadinessToolName = "research_get_readiness"
	AnalysisToolName  = "research_get_analysis"
)

// Subject is embedded in the input of a tool about one company.
type Subject struct {
	Instrument string `json:"instrument" jsonschema:"Symbol (INFY, NSE:INFY), ISIN, name or id"`
}

func readinessTool(library *Library) registry.Capability {
	return registry.Define(registry.Spec{
		Name:  ReadinessToolName,
		Title: "Research readiness",
		Description: "Whether stored research on a company is complete and fresh enough to analyse: " +
			"what is missing, stale or in conflict, and the fix. Fetches nothing.",
		Scope: access.ResearchRead,
	}, func(ctx context.Context, _ access.Caller, query Subject) (readiness.Report, error) {
		file, err := library.Open(ctx, query.Instrument)
		if err != nil {
			return readiness.Report{}, err
		}
		return file.Readiness(), nil
	})
}

// AnalysisQuery is the input of research_get_analysis.
type AnalysisQuery struct {
	Subject
	AllowPartial bool `json:"allow_partial,omitempty" jsonschema:"Score despite gaps; signals HOLD at best"`
}

func analysisTool(library *Library) registry.Capability {
	return registry.Define(registry.Spec{
		Name:  AnalysisToolName,
		Title: "Company analysis",
		Description: "Rule-based scores out of 100 for a company's valuation, quality, growth and risk, " +
			"with a signal and ratios (P/E, ROE, ROCE, debt), each citing its facts. " +
			"Use for whether a stock is good or cheap. Not advice.",
		Scope: access.ResearchRead,
	}, func(ctx context.Context, _ access.Caller, query AnalysisQuery) (scoring.Analysis, error) {
		file, err := library.Open(ctx, query.Instrument)
		if err != nil {
			return scoring.Analysis{}, err
		}
		return file.Analysis(query.AllowPartial), nil
	})
}
