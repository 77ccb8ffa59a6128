package corporate

import (
	"regexp"
	"strings"

	"agent-gateway/domain/shared/money"
)

var (
	dividendAmount = regexp.MustCompile(`dividend[ :-]*(?:of )?r[se]\.? ?` + figure + `(?:/-)? ?per sh`)
	anyFigure      = regexp.MustCompile(figure)
)

// DividendPerShare adds up the dividends in NSE's free text, such as a final and a special one.
// It is zero if the text has any figure that is not plainly rupees of dividend for a share.
func DividendPerShare(purpose string) (total money.Decimal) {
	text := strings.Join(strings.Fields(strings.ToLower(purpose)), " ")
	amounts := dividendAmount.FindAllStringSubmatch(text, -1)
	isPartOfAnother := strings.Contains(text, "including") || strings.Contains(text, "includes")
	if len(amounts) != len(anyFigure.FindAllString(text, -1)) || isPartOfAnother {
		return money.Zero
	}
	for _, amount := range amounts {
		total = total.Add(money.Must(amount[1]))
	}
	return total
}
