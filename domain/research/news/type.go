package news

import "slices"

// Type is the kind of an event.
type Type string

// Catalysts.
const (
	NewOrder           Type = "NEW_ORDER"
	OrderBacklogChange Type = "ORDER_BACKLOG_CHANGE"
	MajorContract      Type = "MAJOR_CONTRACT"
	GovernmentContract Type = "GOVERNMENT_CONTRACT"
	OrderCancelled     Type = "ORDER_CANCELLED"
	Capex              Type = "CAPEX"
	FactoryExpansion   Type = "FACTORY_EXPANSION"
	CapacityExpansion  Type = "CAPACITY_EXPANSION"
	NewFacility        Type = "NEW_FACILITY"
	ProjectDelay       Type = "PROJECT_DELAY"
	GuidanceRaised     Type = "GUIDANCE_RAISED"
	GuidanceCut        Type = "GUIDANCE_CUT"
	GuidanceLowered    Type = "GUIDANCE_LOWERED"
	GuidanceMaintained Type = "GUIDANCE_MAINTAINED"
)

// Guidance with no direction: evidence for readiness, never scored.
const (
	ManagementGuidance Type = "MANAGEMENT_GUIDANCE"
	RevenueGuidance    Type = "REVENUE_GUIDANCE"
	MarginGuidance     Type = "MARGIN_GUIDANCE"
)

// Business developments: scored with the catalysts, but no evidence of an order book.
const (
	OrderWin            Type = "ORDER_WIN"
	NewContract         Type = "NEW_CONTRACT"
	ClientWin           Type = "CLIENT_WIN"
	NewPlant            Type = "NEW_PLANT"
	MajorAnnouncement   Type = "MAJOR_CORPORATE_ANNOUNCEMENT"
	NewCustomer         Type = "NEW_CUSTOMER"
	CustomerExpansion   Type = "CUSTOMER_EXPANSION"
	MajorCustomer       Type = "MAJOR_CUSTOMER"
	CustomerLoss        Type = "CUSTOMER_LOSS"
	GeographicExpansion Type = "GEOGRAPHIC_EXPANSION"
	Acquisition         Type = "ACQUISITION"
	Partnership         Type = "PARTNERSHIP"
	ProductLaunch       Type = "PRODUCT_LAUNCH"
)

// Governance. When official and StrongNegative, the last three override an analysis,
// so a routine filing (an auditor's rotation, a tax demand) is not one of those.
const (
	ManagementChange Type = "MANAGEMENT_CHANGE"
	RegulatoryEvent  Type = "REGULATORY_EVENT"
	CreditRating     Type = "CREDIT_RATING"
	Litigation       Type = "LITIGATION"
	RelatedParty     Type = "RELATED_PARTY"
	// AuditorConcern is an auditor's exit or qualified opinion.
	AuditorConcern Type = "AUDITOR_CONCERN"
	// AccountingCrisis is fraud, or accounts that can no longer be relied on.
	AccountingCrisis Type = "FRAUD_OR_ACCOUNTING_CRISIS"
	// CriticalRegulatory is insolvency, prosecution, a revoked licence, or a ban or suspension of trading.
	CriticalRegulatory Type = "CRITICAL_REGULATORY_ACTION"
)

// Macro is a story that its provider ties to the company's sector. Other is everything else.
const (
	Macro Type = "MACRO_EVENT"
	Other Type = "OTHER"
)

var (
	orders       = []Type{NewOrder, OrderBacklogChange, MajorContract, GovernmentContract, OrderCancelled}
	capacity     = []Type{Capex, FactoryExpansion, CapacityExpansion, NewFacility, ProjectDelay}
	guidance     = []Type{GuidanceRaised, GuidanceCut, GuidanceLowered, GuidanceMaintained}
	outlooks     = []Type{ManagementGuidance, RevenueGuidance, MarginGuidance}
	developments = []Type{
		OrderWin, NewContract, ClientWin, NewPlant, MajorAnnouncement, NewCustomer, CustomerExpansion, MajorCustomer,
		CustomerLoss, GeographicExpansion, Acquisition, Partnership, ProductLaunch,
	}
	governance = []Type{
		ManagementChange, RegulatoryEvent, CreditRating, GuidanceCut, Litigation, RelatedParty,
		AuditorConcern, AccountingCrisis, CriticalRegulatory,
	}
)

// TypeNamed returns the Type with exactly this name, or Other.
func TypeNamed(name string) Type {
	t := Type(name)
	if t.IsCatalyst() || t.IsScoredCatalyst() || t.IsGovernance() || t == Macro {
		return t
	}
	return Other
}

// IsOrder reports whether the type concerns the order book.
func (t Type) IsOrder() bool { return slices.Contains(orders, t) }

// IsCapacity reports whether the type concerns plant or capital spending.
func (t Type) IsCapacity() bool { return slices.Contains(capacity, t) }

// IsGuidance reports whether the type is management's outlook.
func (t Type) IsGuidance() bool { return slices.Contains(guidance, t) || slices.Contains(outlooks, t) }

// IsCatalyst reports whether the type is evidence for ORDER_BOOK_CAPEX_GUIDANCE.
func (t Type) IsCatalyst() bool { return t.IsOrder() || t.IsCapacity() || t.IsGuidance() }

// IsScoredCatalyst reports whether the type counts in the catalysts' score.
func (t Type) IsScoredCatalyst() bool {
	return t.IsOrder() || t.IsCapacity() || slices.Contains(guidance, t) || slices.Contains(developments, t)
}

// IsGovernance reports whether the type is evidence for GOVERNANCE_HISTORY.
func (t Type) IsGovernance() bool { return slices.Contains(governance, t) }
