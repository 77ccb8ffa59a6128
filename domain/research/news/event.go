// Package news holds headlines and company announcements. Their words are untrusted text and prove nothing:
// only a provider's own category gives an event a type or a direction.
package news

import "agent-gateway/domain/shared/source"

// Direction is whether an event is good or bad for the company.
type Direction string

// The directions. The zero value counts as Uncertain.
const (
	StrongPositive Direction = "STRONG_POSITIVE"
	Positive       Direction = "POSITIVE"
	Neutral        Direction = "NEUTRAL"
	Uncertain      Direction = "UNCERTAIN"
	Negative       Direction = "NEGATIVE"
	StrongNegative Direction = "STRONG_NEGATIVE"
)

// Duration is how long an event matters.
type Duration string

// The durations. The zero value is unknown.
const (
	Immediate  Duration = "IMMEDIATE"
	ShortTerm  Duration = "SHORT_TERM"
	MediumTerm Duration = "MEDIUM_TERM"
	LongTerm   Duration = "LONG_TERM"
)

// Event is a headline or an announcement. Source.URL links to it and Source.PublishedAt dates it; both are required.
type Event struct {
	// Headline and Summary are plain text, without markup.
	Headline, Summary string
	Publisher         string
	// Type's zero value counts as Other.
	Type      Type
	Direction Direction
	Duration  Duration
	// Quantified says that the provider gave an amount or a counterparty as data.
	Quantified bool
	// Resolution is the operator's finding, never a provider's.
	Resolution Resolution
	Source     source.Provenance
}

// Resolution closes a governance event. The zero value leaves it open.
type Resolution string

// The resolutions: the matter is over, or the event was never true of this company.
const (
	Resolved Resolution = "RESOLVED"
	Rejected Resolution = "REJECTED"
)
