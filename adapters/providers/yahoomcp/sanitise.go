package yahoomcp

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// bareKey ignores a key's case and punctuation.
func bareKey(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

// anyKey reports whether any key of a JSON value, at any depth, matches.
func anyKey(value any, matches func(bare string, value any) bool) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return anyKey(item, matches) })
	case map[string]any:
		for key, item := range value {
			if matches(bareKey(key), item) || anyKey(item, matches) {
				return true
			}
		}
	}
	return false
}

// claimsIdentity finds an attempt to create an identity or a mapping, or to attach data to another instrument.
// The result's own id is left to the identity check.
func claimsIdentity(document any) bool {
	top, _ := document.(map[string]any)
	return anyKey(document, func(key string, value any) bool {
		id, isText := value.(string)
		foreign := strings.HasSuffix(key, "instrumentid") && isText && id != top["globalInstrumentId"]
		return foreign ||
			slices.Contains([]string{"canonicalidentity", "providermapping", "providermappings", "createidentity"}, key)
	})
}

var credentialWords = regexp.MustCompile(`password|token|secret|authorization|cookie|credential|apikey|crumb`)

func holdsCredential(arguments map[string]any) bool {
	return anyKey(arguments, func(key string, _ any) bool { return credentialWords.MatchString(key) })
}

// A bearer token is long or has a digit in it: "bearer bonds" and "bearer certificates" are no credentials.
var credential = regexp.MustCompile(
	`(?i:\bbearer)\s+(?:[\w.~+/=-]{20,}|[\w.~+/=-]{4,}\d[\w.~+/=-]*)|\beyJ[\w-]+\.[\w-]+\.[\w-]*`)

// redacted blanks the credentials in a result's text. Portfolio and credential fields never get
// this far, since the schema refuses every field that it does not name.
func redacted(value any) any {
	switch value := value.(type) {
	case string:
		return credential.ReplaceAllString(value, "<redacted>")
	case []any:
		for i := range value {
			value[i] = redacted(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = redacted(value[key])
		}
	}
	return value
}
