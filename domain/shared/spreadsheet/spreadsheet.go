// Package spreadsheet keeps text in a CSV file from running as a formula when a spreadsheet opens the file.
package spreadsheet

import (
	"strings"
	"unicode/utf8"
)

// formulaStarts are the first characters that OWASP lists for CSV injection.
// Some locales also run the full-width forms.
const formulaStarts = "=+-@\t\r\n＝＋－＠"

// Escape puts an apostrophe before text that could be taken for a formula.
// A space would not do, since some spreadsheets trim cells as they read them.
func Escape(text string) string {
	if startsFormula(text) {
		return "'" + text
	}
	return text
}

// Unescape undoes Escape, and reports whether the cell was escaped.
func Unescape(cell string) (text string, escaped bool) {
	text, quoted := strings.CutPrefix(cell, "'")
	if quoted && startsFormula(text) {
		return text, true
	}
	return cell, false
}

func startsFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(formulaStarts, first)
}
