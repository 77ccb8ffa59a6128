package newssearch

import (
	"slices"
	"strings"
	"unicode"
)

var legalForms = []string{
	"limited", "ltd", "inc", "incorporated", "corp", "corporation", "co", "company", "&", "plc", "group",
	"holdings", "holding", "ag", "aktiengesellschaft", "se", "sa", "nv", "ab", "asa", "as", "oyj", "spa",
}

// words lowers a text and keeps its words alone, so that a name cannot hold a search operator.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, ".", "")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '&'
	}), " ")
}

// shortName drops the legal form, which headlines leave out.
func shortName(name string) string {
	parts := strings.Fields(words(name))
	for len(parts) > 1 && slices.Contains(legalForms, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, " ")
}
