// Package facts holds a company's reported figures, and decides which of several sources a reader gets.
package facts

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// PeriodType is the length of the period that a fact covers.
type PeriodType string

// The period types. AsAt is a balance on a date.
const (
	Annual     PeriodType = "ANNUAL"
	NineMonths PeriodType = "NINE_MONTHS"
	HalfYearly PeriodType = "HALF_YEARLY"
	Quarterly  PeriodType = "QUARTERLY"
	AsAt       PeriodType = "AS_AT"
)

// Basis says whether subsidiaries are included.
type Basis string

// The reporting bases. Yahoo does not state one.
const (
	Consolidated Basis = "CONSOLIDATED"
	Standalone   Basis = "STANDALONE"
	UnknownBasis Basis = "UNKNOWN"
)

// The units that are not a currency code. In Percent, 18 means 18%.
const (
	Percent = "percent"
	Ratio   = "ratio"
	Count   = "count"
)

// Fact is one figure from one filing or response. An unknown figure is no Fact, never a zero.
type Fact struct {
	Metric     Metric
	PeriodEnd  calendar.Date
	PeriodType PeriodType
	Basis      Basis
	// Value is in whole units, not lakhs or millions.
	Value money.Decimal
	// Unit is the ISO code of the statement's currency (for EPS too), or Percent.
	Unit string
	// Derived marks a figure worked out from filed ones, such as a fourth quarter.
	Derived bool
	Source  source.Provenance
}
