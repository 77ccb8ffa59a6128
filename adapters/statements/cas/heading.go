package cas

import (
	"regexp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/instrument"
)

var (
	// A scheme's line starts with the registrar's code for it, which has no lower case: "S101G-", "127 CPGPG-".
	schemeStart = regexp.MustCompile(`^[A-Z0-9]+(?: [A-Z0-9]+)?-`)
	notAScheme  = regexp.MustCompile(`^(ARN-|` + datePattern + `)`)
	// The registrar stands in a column of its own, so it interrupts a heading that wraps.
	registrar   = regexp.MustCompile(`(?i)\bRegistrar ?:?|\b(CAMS|KFINTECH|KFIN|KARVY|FTAMIL)\b`)
	afterName   = regexp.MustCompile(`(?i)\bNominee|\bKYC ?:|\bPAN ?:`)
	wrappedISIN = regexp.MustCompile(`ISIN ?: ?(I ?N ?F(?: ?[A-Z0-9]){8} ?\d)`)
)

// readHeading finds the scheme's name and ISIN in the lines above its opening balance.
// Either may wrap, and the small print of the scheme before comes first.
func readHeading(lines []string) (name string, isin instrument.ISIN) {
	const longest = 8
	lines = lines[max(0, len(lines)-longest):]
	// The first line of a heading names the registrar or the ISIN, or is just above the one that does.
	marked := slices.IndexFunc(lines, func(line string) bool {
		return strings.Contains(line, "Registrar") || strings.Contains(line, "ISIN")
	})
	starts := func(at int) bool {
		return at >= 0 && at < len(lines) && schemeStart.MatchString(lines[at]) && !notAScheme.MatchString(lines[at])
	}
	for _, at := range []int{marked, marked - 1, marked - 2, marked + 1} {
		if marked < 0 || !starts(at) {
			continue
		}
		text := schemeStart.ReplaceAllString(strings.Join(lines[at:], " "), "")
		text = strings.Join(strings.Fields(registrar.ReplaceAllString(text, " ")), " ")
		if found := wrappedISIN.FindStringSubmatch(text); found != nil {
			isin = instrument.ISIN(strings.ReplaceAll(found[1], " ", ""))
			text = strings.Replace(text, found[0], "ISIN: "+string(isin), 1)
		}
		return schemeName(afterName.Split(text, 2)[0]), isin
	}
	return "", ""
}
