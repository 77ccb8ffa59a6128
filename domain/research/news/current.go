package news

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
)

const (
	// Window is how long a headline stays current.
	Window = 30 * 24 * time.Hour
	// ClockSkew is how far ahead of ours a provider's clock may run.
	ClockSkew = 5 * time.Minute
)

// Key is the same for two copies of one story.
func (e Event) Key() string {
	day := e.Source.PublishedAt.UTC().Format(time.DateOnly)
	return strings.ToLower(strings.TrimSpace(e.Source.URL)+"\n"+strings.TrimSpace(e.Headline)) + "\n" + day
}

// ID is a short form of Key, by which an event is cited and resolved.
func (e Event) ID() string {
	sum := sha256.Sum256([]byte(e.Key()))
	return hex.EncodeToString(sum[:6])
}

// Published drops what is undated, repeated or dated in the future, and puts the newest first.
func Published(events []Event, now time.Time) []Event {
	seen := map[string]bool{}
	var kept []Event
	for _, event := range events {
		at := event.Source.PublishedAt
		key := event.Key()
		if !at.IsZero() && !at.After(now.Add(ClockSkew)) && !seen[key] {
			seen[key] = true
			kept = append(kept, event)
		}
	}
	slices.SortStableFunc(kept, NewestFirst)
	return kept
}

// NewestFirst orders events by when they were published.
func NewestFirst(a, b Event) int { return b.Source.PublishedAt.Compare(a.Source.PublishedAt) }

// Current is Published, without what is older than Window.
func Current(events []Event, now time.Time) []Event {
	return slices.DeleteFunc(Published(events, now), func(e Event) bool {
		return now.Sub(e.Source.PublishedAt) > Window
	})
}
