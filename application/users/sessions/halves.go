package sessions

import (
	"crypto/rand"
	"regexp"
	"strings"
)

// newSessionSecret has two halves, which a browser can keep in different places. Neither opens anything alone.
func newSessionSecret() string { return Join(rand.Text(), rand.Text()) }

// Split returns the halves of a session's secret.
func Split(session string) (first, second string) {
	first, second, _ = strings.Cut(session, ".")
	return first, second
}

// Join undoes Split.
func Join(first, second string) string { return first + "." + second }

var halfShape = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// IsHalf reports whether text has the shape of a half, and so is safe to write in an address.
func IsHalf(text string) bool { return halfShape.MatchString(text) }
