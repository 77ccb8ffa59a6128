package yahoomcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
)

const supported = "SUPPORTED"

var states = []string{supported, "UNSUPPORTED", "UNKNOWN", "TEMPORARILY_UNAVAILABLE"}

// capabilities gives each requirement's capability, and the tool of our own server that has it.
var capabilities = map[acquisition.Requirement]struct{ name, ownTool string }{
	acquisition.LatestPrice:         {"LATEST_PRICE", "get_quote"},
	acquisition.PriceHistory:        {"MARKET_HISTORY", "get_price_history"},
	acquisition.ValuationInputs:     {"VALUATION_INPUTS", "get_financials"},
	acquisition.BusinessQuality:     {"ANNUAL_FINANCIALS", "get_financials"},
	acquisition.Growth:              {"GROWTH_INPUTS", "get_financials"},
	acquisition.BalanceSheet:        {"BALANCE_SHEET", "get_financials"},
	acquisition.QuarterlyFinancials: {"QUARTERLY_FINANCIALS", "get_quarterly_financials"},
	acquisition.CurrentNews:         {"NEWS", "get_news"},
	acquisition.Catalysts:           {"CATALYSTS_EVENTS", ""},
	acquisition.Shareholding:        {"SHAREHOLDING", ""},
	acquisition.SectorMacro:         {"SECTOR_INDUSTRY", "get_sector_industry"},
	// These may be mapped, but no route leads to them.
	"COMPANY_PROFILE": {"COMPANY_PROFILE", "get_company_profile"},
	"ANALYST_DATA":    {"ANALYST_DATA", "get_analyst_data"},
}

type route struct {
	Region      instrument.Region       `json:"region"`
	Requirement acquisition.Requirement `json:"requirementId"`
}

// mapping is one entry of the operator's capability map.
type mapping struct {
	route
	Capability     string         `json:"capability"`
	Tool           string         `json:"tool,omitempty"`
	State          string         `json:"state"`
	MinimumItems   *int           `json:"minimumItems,omitempty"`
	MaxAgeSeconds  *int           `json:"maxAgeSeconds,omitempty"`
	RequiredFields []string       `json:"requiredFields,omitempty"`
	ToolArguments  map[string]any `json:"toolArguments,omitempty"`
}

// parseCapabilities returns the routes that may run: those that are SUPPORTED and name a tool. All others fail closed.
func parseCapabilities(text string) (map[route]mapping, error) {
	var entries []mapping
	text = cmp.Or(strings.TrimSpace(text), "[]")
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	if err := decoder.Decode(&entries); err != nil {
		return nil, err
	}
	if int(decoder.InputOffset()) != len(text) {
		return nil, errors.New("there is more after the array")
	}
	runnable := map[route]mapping{}
	seen := map[route]bool{}
	for i, m := range entries {
		m.MinimumItems = cmp.Or(m.MinimumItems, new(1))
		m.State = cmp.Or(m.State, "UNKNOWN")
		problem := m.problem()
		if seen[m.route] {
			problem = "its region and requirementId are already mapped"
		}
		if problem != "" {
			return nil, fmt.Errorf("entry %d: %s", i+1, problem)
		}
		seen[m.route] = true
		if m.State == supported && m.Tool != "" && slices.Contains(acquisition.Routed, m.Requirement) {
			runnable[m.route] = m
		}
	}
	return runnable, nil
}

func (m mapping) problem() string {
	capability, mappable := capabilities[m.Requirement]
	switch {
	case !slices.Contains(instrument.Regions, m.Region):
		return fmt.Sprintf("region must be one of %v", instrument.Regions)
	case !mappable:
		return fmt.Sprintf("requirementId must be one of %v", acquisition.Routed)
	case m.Capability != capability.name:
		return fmt.Sprintf("the capability of %s is %s", m.Requirement, capability.name)
	case !slices.Contains(states, m.State):
		return fmt.Sprintf("state must be one of %v", states)
	case *m.MinimumItems < 1 || *m.MinimumItems > 1000:
		return "minimumItems must be from 1 to 1000"
	case m.MaxAgeSeconds != nil && (*m.MaxAgeSeconds < 1 || *m.MaxAgeSeconds > 31536000):
		return "maxAgeSeconds must be from 1 to 31536000"
	case holdsCredential(m.ToolArguments):
		return "toolArguments has a key that looks like a credential; use AIP_MCP_YAHOO_AUTH_TOKEN"
	}
	return ""
}

// OwnCapabilities is the capability map for our own server, as AIP_MCP_YAHOO_CAPABILITIES_JSON takes it.
func OwnCapabilities() string {
	var entries []mapping
	for _, region := range instrument.Regions {
		for _, requirement := range acquisition.Routed {
			capability := capabilities[requirement]
			m := mapping{
				route:      route{region, requirement},
				Capability: capability.name,
				Tool:       capability.ownTool,
				State:      supported,
			}
			if m.Tool == "" {
				m.State = "UNSUPPORTED"
			}
			if requirement == acquisition.LatestPrice {
				m.MaxAgeSeconds = new(5 * 24 * 60 * 60) // the last close must outlast Easter
			}
			entries = append(entries, m)
		}
	}
	text, _ := json.Marshal(entries)
	return string(text)
}
