package ask_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/ask"
	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/calendar"
)

// labelled is a line of a file in testdata, whose README.md gives the format.
type labelled struct{ label, question string }

func questions(t testing.TB, file string) (all []labelled) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		label, question, found := strings.Cut(strings.TrimSpace(line), "\t")
		if found && label[0] != '#' {
			all = append(all, labelled{label, question})
		}
	}
	return all
}

// sample is a part of the development questions, for tests that ask each several times.
func sample(t testing.TB) (some []labelled) {
	for chunk := range slices.Chunk(questions(t, development), 6) {
		some = append(some, chunk[0])
	}
	return some
}

// isCall reports whether a source is the call that a label such as "holdings instrument=TAPTISOFT" describes.
func isCall(source ask.Source, label string) bool {
	return isExactly(source, label) || isExactly(source, standIns.Replace(label))
}

// standIns has the calls that count as another that a label may name.
var standIns = strings.NewReplacer(
	"instrument=SGBOCT27", "asset_class=SGB", "instrument=ARAVALIREIT", "asset_class=BUSINESS_TRUST",
	"period=week", "from=*", "period=month", "from=*", "period=year", "from=*", "tax_summary", "tax_lots",
)

func isExactly(source ask.Source, label string) bool {
	fields := strings.Fields(label)
	name := source.Tool
	if reportType, isReport := source.Arguments["report_type"]; isReport {
		name += fmt.Sprint("/", reportType)
	}
	for _, field := range fields[1:] {
		argument, want, _ := strings.Cut(field, "=")
		got, given := source.Arguments[argument]
		text := strings.ReplaceAll(fmt.Sprint(got), " ", "~")
		if given != (want != "") || given && want != "*" && text != want {
			return false
		}
	}
	return strings.HasSuffix(name, fields[0])
}

// calls leaves out those that only serve another: the size of a holding to sell half of, the underlying of "the condor",
// and the pair of the year's tax and its next payment, which together say what is owed.
func calls(answer ask.Answer) (needed, serving []ask.Source) {
	for i, source := range answer.Sources {
		sizes := i+1 < len(answer.Sources) && isCall(answer.Sources[i+1], "simulate_sale") && isCall(source, "holdings")
		leads := i > 0 && isCall(answer.Sources[i-1], "tax_lots") && isCall(source, "tax_get_due")
		isLed := i+1 < len(answer.Sources) && isCall(answer.Sources[i+1], "tax_get_due taxpayer=*") && isCall(source, "tax_lots")
		finds := i+1 < len(answer.Sources) && isCall(source, "options_get_positions underlying=") && answer.Sources[i+1].Arguments["underlying"] != nil
		if sizes || finds || leads || isLed {
			serving = append(serving, source)
		} else {
			needed = append(needed, source)
		}
	}
	return needed, serving
}

// fits wants every call of one of the label's choices, and no call that the label lacks.
func (l labelled) fits(answer ask.Answer) bool {
	named := strings.FieldsFunc(l.label, func(r rune) bool { return r == '|' || r == '+' })
	isStray := func(source ask.Source) bool {
		return !slices.ContainsFunc(named, func(call string) bool { return isCall(source, call) })
	}
	isMissing := func(call string) bool {
		return !slices.ContainsFunc(answer.Sources, func(source ask.Source) bool { return isCall(source, call) })
	}
	isMet := func(choice string) bool { return !slices.ContainsFunc(strings.Split(choice, "+"), isMissing) }
	made, _ := calls(answer)
	return slices.ContainsFunc(strings.Split(l.label, "|"), isMet) && !slices.ContainsFunc(made, isStray)
}

func (l labelled) answerable() bool {
	return !slices.Contains([]ask.Status{ask.Refused, ask.Unanswerable, ask.NeedsInput}, ask.Status(l.label))
}

// isOutdated is true if the question names a period, such as "last month", that has moved since it was labelled.
func (l labelled) isOutdated() bool {
	words := language.Split(l.question)
	for i := range words {
		then, _ := language.Calendar{Today: ask.ExamplesDay}.PeriodAt(words, i)
		now, _ := language.Calendar{Today: calendar.Today(time.Now())}.PeriodAt(words, i)
		if then != now {
			return true
		}
	}
	return false
}

// verdict is "right", "wrong" or "unsure". Only an answer, or a refusal of a fair question, can be wrong.
func (l labelled) verdict(answer ask.Answer) string {
	// The right call may itself want more, such as the account to sell from.
	understood := answer.Status == ask.Answered || strings.Contains(answer.Answer, "I need more to go on")
	switch {
	case understood && l.answerable() && l.fits(answer):
		return "right"
	case answer.Status == ask.Answered, answer.Status == ask.Refused && l.answerable():
		return "wrong"
	case l.answerable(), l.label == string(ask.Refused) && answer.Status != ask.Refused:
		return "unsure"
	}
	return "right"
}

// TestAccuracy prints both figures for each file of questions. ASK_SHOW=misses or all lists the answers too.
func TestAccuracy(t *testing.T) {
	files, err := filepath.Glob(filepath.Join("testdata", "*.tsv"))
	require.NoError(t, err)
	c := demo(t)
	for _, path := range files {
		file := filepath.Base(path)
		t.Run(file, func(t *testing.T) {
			var total, wrong, answerable, right, orders, refused float64
			for _, l := range slices.DeleteFunc(questions(t, file), labelled.isOutdated) {
				answer := c.ask(l.question)
				verdict := l.verdict(answer)
				assert.NotContains(t, answer.Answer, "I need more to go on: sort_by", l.question)
				total++
				wrong += count(verdict == "wrong")
				answerable += count(l.answerable())
				right += count(l.answerable() && verdict == "right")
				orders += count(l.label == string(ask.Refused))
				refused += count(l.label == string(ask.Refused) && verdict == "right")
				if show := os.Getenv("ASK_SHOW"); show == "all" || show == "misses" && verdict != "right" {
					fmt.Printf("%s\t%s\t%s\t%v\t%s\n", verdict, l.label, l.question, answer.Sources, answer.Answer)
				}
			}
			t.Logf("wrong: %.0f of %.0f (%.1f%%); right: %.0f of %.0f answerable (%.1f%%); refused: %.0f of %.0f orders",
				wrong, total, 100*wrong/total, right, answerable, 100*right/answerable, refused, orders)
			mostWrong, leastRight := 0.01, 0.9
			if file == "hard.tsv" {
				mostWrong, leastRight = 0.025, 0.7
			}
			assert.Less(t, wrong/total, mostWrong)
			assert.GreaterOrEqual(t, right/answerable, leastRight)
		})
	}
}

const development = "development.tsv"

func count(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
