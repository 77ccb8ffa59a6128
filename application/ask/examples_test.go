package ask

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/calendar"
)

// The examples were written for this day and these names, which are the demo's.
var (
	examplesDay       = calendar.MustDate("2027-01-04")
	examplesCompanies = map[string]string{
		"DECCANBANK": "Deccan Bank Limited", "MALWAPHARM": "Malwa Pharmaceuticals Limited", "KONKANPORT": "Konkan Ports Limited",
		"NILGIRITEA": "Nilgiri Tea Estates Limited", "BEASMOTORS": "Beas Motors Limited", "SATPURACEM": "Satpura Cement Limited",
		"TAPTISOFT": "Tapti Software Limited", "THARSOLAR": "Thar Solar Limited", "ARAVALIREIT": "Aravali REIT", "SGBOCT27": "SGBOCT27",
		"SAHYADRI": "Sahyadri Flexi Cap Fund", "GODAVARI": "Godavari Large Cap Fund", "TAWADATA": "Tawa Data Limited",
		"MANJIRASYS": "Manjira Systems Limited", "VAIGAITECH": "Vaigai Infotech Limited", "DEMO50": "DEMO50",
	}
	examplesAccounts = []string{"main-demat", "spouse-demat", "fund-folio", "second-folio"}
)

// example is a line of a file in examples, whose README.md gives the format.
type example struct{ label, question string }

func examples(t testing.TB) (all []example) {
	files, err := filepath.Glob(filepath.Join("examples", "*.tsv"))
	require.NoError(t, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			label, question, found := strings.Cut(strings.TrimSpace(line), "\t")
			require.True(t, found, "%s has no tab in: %s", file, line)
			all = append(all, example{label, question})
		}
	}
	return all
}

func examplesHousehold() *household {
	h := &household{taxpayers: []string{"self", "spouse"}}
	h.companies.Forgiving, h.holders.Forgiving = true, true
	for symbol, name := range examplesCompanies {
		c := &company{symbol: symbol, contractsOnly: symbol == "DEMO50"}
		h.companies.Add(c, symbol)
		h.companies.Add(c, name)
	}
	for _, account := range examplesAccounts {
		h.addAccount(account, "")
	}
	return h
}

var brackets = strings.NewReplacer("[", "", "]", "")

func (e example) terms(lexicon *language.Lexicon, own *household) []term {
	r := reader{lexicon: lexicon, today: examplesDay, own: own, listed: &catalogue{}, words: language.Split(brackets.Replace(e.question))}
	return r.terms()
}

// bracketedWords returns the places of the words that are in square brackets.
func (e example) bracketedWords() (places []int) {
	opened := 0
	for at, r := range e.question {
		if r != '[' && r != ']' {
			continue
		}
		before := len(language.Split(brackets.Replace(e.question[:at])))
		if r == '[' {
			opened = before
		}
		for ; r == ']' && opened < before; opened++ {
			places = append(places, opened)
		}
	}
	return places
}
