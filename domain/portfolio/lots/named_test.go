package lots_test

import "testing"

func TestAForeignSaleTakesTheLotThatItNamesOrThatDaysVest(t *testing.T) {
	const old = "2023-01-10 BUY 10 ZEN for 1000 currency=USD"
	const oldIsOpen = "10 ZEN for 1000 on 2023-01-10"
	checkReplays(t, map[string]replayCase{
		"the named lot": {
			rows: []string{old, "2024-01-10 BUY 10 ZEN for 2000", "2024-06-10 SELL 4 ZEN for 900 acquired_on=2024-01-10"},
			sold: []string{"4 of 2024-01-10: cost 800, proceeds 900"},
			open: []string{oldIsOpen, "6 ZEN for 1200 on 2024-01-10"},
		},
		"the vest, and then the oldest": {
			rows: []string{old, "2024-01-10 SELL 6 ZEN for 1200", "2024-01-10 BUY 5 ZEN for 1000 acquisition=RSU"},
			sold: []string{"5 of 2024-01-10: cost 1000, proceeds 1000", "1 of 2023-01-10: cost 100, proceeds 200"},
			open: []string{"9 ZEN for 900 on 2023-01-10"},
		},
		"a name comes before the vest": {
			rows: []string{
				old,
				"2024-01-10 BUY 5 ZEN for 1000 acquisition=ESPP",
				"2024-01-10 SELL 10 ZEN for 2000 acquired_on=2023-01-10",
			},
			sold: []string{"10 of 2023-01-10: cost 1000, proceeds 2000"},
			open: []string{"5 ZEN for 1000 on 2024-01-10"},
		},
		"the oldest on the day after a vest": {
			rows: []string{old, "2024-01-10 BUY 5 ZEN for 1000 acquisition=RSU", "2024-01-11 SELL 10 ZEN for 2000"},
			sold: []string{"10 of 2023-01-10: cost 1000, proceeds 2000"},
			open: []string{"5 ZEN for 1000 on 2024-01-10"},
		},
		"a lot that does not exist": {
			rows: []string{old, "2024-06-10 SELL 4 ZEN for 900 acquired_on=2024-01-10"},
			open: []string{oldIsOpen},
			gaps: []string{"NAMED_LOT_MISSING 4 ZEN from 2024-06-10"},
		},
	})
}

func TestAnIndianSaleTakesTheOldestLotWhateverItNames(t *testing.T) {
	withSale := func(sale string, gaps ...string) replayCase {
		return replayCase{
			rows: []string{"2023-01-10 BUY 10 ACME for 1000", "2024-01-10 BUY 5 ACME for 900 acquisition=ESOP", sale},
			sold: []string{"10 of 2023-01-10: cost 1000, proceeds 2000"},
			open: []string{"5 ACME for 900 on 2024-01-10"},
			gaps: gaps,
		}
	}
	checkReplays(t, map[string]replayCase{
		"on the day of a vest": withSale("2024-01-10 SELL 10 ACME for 2000"),
		"naming that lot":      withSale("2024-06-10 SELL 10 ACME for 2000 acquired_on=2023-01-10"),
		"naming another": withSale("2024-06-10 SELL 10 ACME for 2000 acquired_on=2024-01-10",
			"NAMED_LOT_NOT_FIRST 10 ACME from 2024-06-10"),
	})
}
