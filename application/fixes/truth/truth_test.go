package truth_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
)

var histories = flag.Int("histories", 1, "how many histories to try with each omission")

const (
	mostRounds = 12
	// The gateway rounds each lot's cost to the paisa, and the model does not.
	tolerance = 0.25
)

func TestEveryResultIsTrueOrPartialAndTruthfulAnswersMakeItTrue(t *testing.T) {
	const mixtures = 2
	closed := map[gap.Code]bool{}
	for n := range *histories {
		for at := range len(omissions) + mixtures {
			random := rand.New(rand.NewPCG(uint64(n), uint64(at)))
			p := newPapers(random)
			chosen := random.Perm(len(omissions))[:3]
			if at < len(omissions) {
				chosen = []int{at}
			}
			var names []string
			for _, i := range chosen {
				omissions[i].omit(p)
				names = append(names, omissions[i].name)
			}
			if (n+at)%2 == 1 {
				p.taxPnLYears = []int{2022, 2023, 2024}
			}
			t.Run(fmt.Sprintf("%d without %s", n, strings.Join(names, " and ")), func(t *testing.T) {
				tr := newTrial(t, p)
				tr.run()
				maps.Copy(closed, tr.raised)
			})
		}
	}
	t.Run("every code is answered", func(t *testing.T) { checkEveryCodeIsAnswered(t, closed) })
}

// trial is one investor's way from the first import to the true figures.
type trial struct {
	*gatewaytest.Gateway
	investor
	truth figures
	// answered are the rows that were imported, and raised the codes that were seen on the way.
	answered []row
	raised   map[gap.Code]bool
	// scheduled are the years that wrote their Schedule 112A when they first became COMPLETE.
	scheduled map[int]bool
}

func newTrial(t *testing.T, p *papers) *trial {
	brought, fetchable := p.files()
	tr := &trial{
		Gateway:   gatewaytest.New(t).Offline(),
		investor:  investor{history: p.history, told: map[*event]bool{}, fetchable: fetchable},
		truth:     p.figures(),
		raised:    map[gap.Code]bool{},
		scheduled: map[int]bool{},
	}
	tr.importFiles(brought...)
	// A short-term gain on the foreign share is taxed at slab rates.
	for year := firstYear; year <= lastYear; year++ {
		setProfile(tr.Gateway, year)
	}
	return tr
}

func (tr *trial) importFiles(files ...file) {
	args := []string{"import"}
	for _, f := range files {
		tr.T.Logf("%s:\n%s", f.name, f.text)
		args = append(args, tr.File(f.name, f.text))
		for _, e := range f.events {
			tr.told[e] = true
		}
	}
	tr.Run(args...)
}

func (tr *trial) run() {
	for range mostRounds {
		open, asked := tr.checkResults()
		if len(open) == 0 {
			return
		}
		var fixes []string
		for _, u := range open {
			tr.raised[u.Code] = true
			fixes = append(fixes, fmt.Sprint(u.Code, ": ", u.Fix))
		}
		slices.Sort(fixes)
		tr.T.Logf("open:\n%s", strings.Join(slices.Compact(fixes), "\n"))
		progressed := tr.importAnswers(asked) || tr.fetchFile(open)
		require.True(tr.T, progressed, "gaps are open, and no truthful answer is left")
	}
	tr.T.Fatalf("gaps are still open after %d rounds", mostRounds)
}

// checkResults requires that whatever is COMPLETE is true. It returns the gaps of the rest,
// and the rows that each of those results asks for.
func (tr *trial) checkResults() (open []unresolved, asked [][]row) {
	for year := firstYear; year <= lastYear; year++ {
		r := taxLots(tr.Gateway, year)
		if r.Status == gap.Complete {
			tr.requireTrueYear(year, r)
			continue
		}
		require.NotEmpty(tr.T, r.Unresolved, "FY %s is PARTIAL for no reason", yearName(year))
		open = append(open, r.Unresolved...)
		asked = append(asked, gapsFile(tr.Gateway, year))
	}
	held := holdings(tr.Gateway)
	if held.Status == gap.Complete {
		tr.requireTrueHoldings(held)
	}
	var ofHoldings []row
	for _, u := range held.Unresolved {
		ofHoldings = append(ofHoldings, u.rows(tr.Gateway)...)
	}
	return append(open, held.Unresolved...), append(asked, ofHoldings)
}

func (tr *trial) requireTrueYear(year int, r result) {
	want := tr.truth.gains[year]
	name := "FY " + yearName(year) + " is COMPLETE"
	require.InDelta(tr.T, want.shortTerm, number(r.STCG), tolerance, "%s: short-term gains", name)
	require.InDelta(tr.T, want.longTerm, number(r.LTCG), tolerance, "%s: long-term gains", name)
	require.InDelta(tr.T, want.options, number(r.Derivatives.Result), tolerance, "%s: options", name)
	if !tr.scheduled[year] {
		tr.scheduled[year] = true
		tr.Run("report", "schedule_112a", "--fy", yearName(year), "--format", "csv")
	}
}

func (tr *trial) requireTrueHoldings(r result) {
	require.Len(tr.T, r.Holdings, len(tr.truth.held), "the holdings are COMPLETE")
	for _, h := range r.Holdings {
		want := tr.truth.held[securityOf(row{"symbol": h.Symbol, "isin": h.ISIN}).symbol]
		require.EqualValues(tr.T, want.Units, number(h.Quantity), "the holdings are COMPLETE: units of %s", h.Symbol)
		require.InDelta(tr.T, want.Cost, number(h.Cost), tolerance, "the holdings are COMPLETE: cost of %s", h.Symbol)
	}
}

// importAnswers fills in and imports the first of the files that has something new to answer.
func (tr *trial) importAnswers(files [][]row) (imported bool) {
	for _, asked := range files {
		var answers []row
		for _, r := range asked {
			answers = append(answers, tr.answer(r)...)
		}
		if slices.ContainsFunc(answers, tr.isNew) {
			tr.answered = append(tr.answered, answers...)
			tr.importFiles(file{name: "gaps.csv", text: ledgerCSV(answers)})
			return true
		}
	}
	return false
}

func (tr *trial) isNew(answer row) bool {
	return !slices.ContainsFunc(tr.answered, func(earlier row) bool { return maps.Equal(earlier, answer) })
}

// fetchFile imports one file that a gap asks for.
func (tr *trial) fetchFile(open []unresolved) (taken bool) {
	for _, u := range open {
		for _, step := range u.Steps {
			if step.Action != gap.ImportFile {
				continue
			}
			f, found := tr.fetch(u.Account)
			if found {
				tr.importFiles(f)
				return true
			}
		}
	}
	return false
}
