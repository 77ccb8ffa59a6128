package upstream

import (
	"net/url"
	"strings"
	"time"
	"unicode"

	"agent-gateway/domain/shared/calendar"
)

// The longest texts that are kept, in characters.
const (
	maxHeadline = 500
	maxSummary  = 2000
	MaxName     = 200
)

// Text makes a provider's words one line of at most limit characters, without control or invisible characters.
func Text(text string, limit int) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, text)
	line := []rune(strings.Join(strings.Fields(visible), " "))
	if len(line) > limit {
		line = append(line[:limit-1], '…')
	}
	return string(line)
}

// IsWebLink reports whether a provider's link is safe to show as one.
func IsWebLink(link string) bool {
	address, err := url.Parse(link)
	return err == nil && len(link) <= 2048 && address.Host != "" &&
		(address.Scheme == "https" || address.Scheme == "http")
}

// Day returns the first of the texts that is a YYYY-MM-DD date, else the zero Date.
func Day(texts ...string) calendar.Date {
	for _, text := range texts {
		t, err := time.Parse(time.DateOnly, strings.TrimSpace(text))
		if err == nil && t.Year() >= 1900 {
			return calendar.DateOf(t)
		}
	}
	return 0
}

// Midnight returns the start, in UTC, of a YYYY-MM-DD date, or the zero time.
func Midnight(text string) time.Time {
	if day := Day(text); !day.IsZero() {
		return day.Time()
	}
	return time.Time{}
}
