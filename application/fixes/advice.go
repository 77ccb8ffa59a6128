package fixes

import (
	"fmt"
	"strings"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/english"
)

// Voice words steps for the user of one interface.
type Voice interface {
	// Do tells the user to take the step, in a clause that starts in lower case.
	Do(step gap.Step, taxpayer string) string
	// Where names the command or the page by which the step is taken.
	Where(step gap.Step, taxpayer string) string
}

// Advice is a few sentences whose steps are still to be worded.
type Advice struct {
	taxpayer string
	parts    []part
}

// part is a piece of a sentence: a string, or a step as one of the next three types.
type part any

type (
	clause        gap.Step
	openingClause gap.Step
	place         gap.Step
)

// In words the advice.
func (a Advice) In(voice Voice) string {
	var text strings.Builder
	for _, p := range a.parts {
		switch p := p.(type) {
		case string:
			text.WriteString(p)
		case clause:
			text.WriteString(voice.Do(gap.Step(p), a.taxpayer))
		case openingClause:
			text.WriteString(english.Capitalised(voice.Do(gap.Step(p), a.taxpayer)))
		case place:
			text.WriteString(voice.Where(gap.Step(p), a.taxpayer))
		}
	}
	return text.String()
}

// String words the advice for the command line. Tools give the same, since only commands can change the ledger.
func (a Advice) String() string { return a.In(CommandLine{}) }

// CommandLine words a step as a command.
type CommandLine struct{}

// Do implements Voice.
func (c CommandLine) Do(step gap.Step, taxpayer string) string {
	return "run " + c.Where(step, taxpayer)
}

// Where implements Voice.
func (CommandLine) Where(step gap.Step, taxpayer string) string {
	switch step.Action {
	case gap.UndoImport:
		return fmt.Sprintf("agent-gateway imports undo %d", step.Import)
	case gap.ImportFile:
		return "agent-gateway import FILE"
	case gap.CompleteYear:
		return Command("report tax_lots", step.Year, taxpayer)
	case gap.SetProfile:
		command := Command("profile set", step.Year, taxpayer)
		for _, field := range step.Fields {
			command += " --" + strings.ReplaceAll(field.Name, "_", "-") + " " + placeholder(field)
		}
		return command
	}
	return "agent-gateway refresh"
}

// Command spells out a command about one taxpayer's year.
func Command(words string, year calendar.FinancialYear, taxpayer string) string {
	command := fmt.Sprintf("agent-gateway %s --fy %s", words, year)
	if taxpayer != ledger.Self {
		command += " --taxpayer " + shellWord(taxpayer)
	}
	return command
}

// shellWord keeps a name from a file from being anything but one argument.
func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
