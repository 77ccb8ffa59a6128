package tax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/internal/taxtest"
)

func TestBonusStrippingFollowsUnitsIntoAnotherAccount(t *testing.T) {
	c := taxtest.Case(
		buy("2024-01-10", 10, 100),
		taxtest.Bonus("2024-02-01"),
		event(ledger.Transfer, "2024-02-15", 10, 0).With(ledger.Details{ToAccount: taxtest.SecondAccount}),
		sell("2024-03-01", 10, 60).In(taxtest.SecondAccount),
		sell("2024-06-03", 10, 70),
	)
	assert.Equal(t, "0", assess(t, c, 2023).ShortTerm.String(), "the loss of 400 is ignored")
	assert.Equal(t, "300", assess(t, c, 2024).ShortTerm.String(), "and is the cost of the bonus shares")
}
