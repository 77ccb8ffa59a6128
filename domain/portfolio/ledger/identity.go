package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

// identify ties each event to its Security. ISINs decide; a row with only a symbol
// means whatever that symbol stood for on its date.
func identify(events []*Event, directory *market.Directory) []*Security {
	names := newNaming(events, directory)
	var securities []*Security
	byRoot := map[string]*Security{}
	named := func(name string) *Security {
		root := names.root(name)
		if byRoot[root] == nil {
			byRoot[root] = &Security{index: len(securities)}
			securities = append(securities, byRoot[root])
		}
		return byRoot[root]
	}
	for _, e := range events {
		if e.Symbol == "" && e.ISIN == "" {
			continue
		}
		e.Security = named(names.follow(e))
		e.Security.learn(e)
		given := e.Given()
		if e.Type == Merger || e.Type == Demerger {
			e.Target = named(names.name(given.ToSymbol, given.ToISIN))
			e.Target.descend(e)
		}
	}
	for _, tie := range names.ties {
		if security := named(tie.Lineage()); len(security.isins) == 0 {
			security.tied = tie
		}
	}
	for _, security := range securities {
		security.settle()
		security.consult(directory)
	}
	return securities
}

// naming knows which names, ISIN lineages or bare symbols, are one security.
type naming struct {
	meaning map[string]instrument.ISIN
	became  map[string]string
	ties    []instrument.ISIN
}

func newNaming(events []*Event, directory *market.Directory) *naming {
	n := &naming{meaning: map[string]instrument.ISIN{}, became: map[string]string{}}
	// Until its first row with an ISIN, a symbol means what that row says.
	for _, e := range events {
		n.meet(e.Symbol, e.ISIN)
		n.meet(e.Given().ToSymbol, e.Given().ToISIN)
	}
	n.tie(events, directory)
	first := n.meaning
	n.meaning = maps.Clone(first)
	for _, e := range events {
		n.link(e)
	}
	n.meaning = first
	return n
}

// tie asks the official lists about the symbols and names that no row gives an ISIN.
func (n *naming) tie(events []*Event, directory *market.Directory) {
	for _, bare := range n.bareSymbols(events) {
		var isin instrument.ISIN
		if bare.nameOnly || strings.Contains(bare.symbol, " ") {
			isin = directory.ISINNamed(bare.symbol)
		} else {
			current := directory.Current(bare.symbol, bare.firstOn)
			isin = cmp.Or(n.meaning[current], directory.ISINOf(current))
			if isin == "" {
				n.join(bare.symbol, current)
			}
		}
		if isin != "" {
			n.meaning[bare.symbol] = isin
			n.ties = append(n.ties, isin)
		}
	}
}

type bareSymbol struct {
	symbol              string
	firstOn             calendar.Date
	nameOnly, elsewhere bool
}

// bareSymbols leaves out those that any row places outside the Indian lists: ABB in dollars is not NSE's ABB.
func (n *naming) bareSymbols(events []*Event) []*bareSymbol {
	var all []*bareSymbol
	seen := map[string]*bareSymbol{}
	for _, e := range events {
		given := e.Given()
		for _, symbol := range [...]string{e.Symbol, given.ToSymbol} {
			if symbol == "" || e.ISIN != "" && symbol == e.Symbol || n.meaning[symbol] != "" {
				continue
			}
			if seen[symbol] == nil {
				seen[symbol] = &bareSymbol{symbol: symbol, firstOn: e.Date}
				all = append(all, seen[symbol])
			}
			bare := seen[symbol]
			bare.nameOnly = bare.nameOnly || given.NameOnly && symbol == e.Symbol
			bare.elsewhere = bare.elsewhere || given.Derivative || cmp.Or(given.Currency, Rupees) != Rupees ||
				e.Label != "" && offExchange(e.Label)
		}
	}
	return slices.DeleteFunc(all, func(b *bareSymbol) bool { return b.elsewhere })
}

func (n *naming) meet(symbol string, isin instrument.ISIN) {
	if symbol != "" && isin != "" && n.meaning[symbol] == "" {
		n.meaning[symbol] = isin
	}
}

// link records what the event shows about two names being one security.
func (n *naming) link(e *Event) {
	// A fund's ISIN has no lineage, but a ticker that moves between two is an ETF that split.
	if e.Exchange != "" && e.ISIN.IsFund() && e.Given().Listed != No {
		if before := n.meaning[e.Symbol]; before.IsFund() {
			n.join(before.Lineage(), e.ISIN.Lineage())
		}
	}
	name := n.follow(e)
	given := e.Given()
	if e.Type == Split && (given.ToISIN != "" || given.ToSymbol != "") {
		n.join(name, n.name(given.ToSymbol, given.ToISIN))
	}
}

// follow returns the name of the event's security. Events must come in date order.
func (n *naming) follow(e *Event) string {
	if e.Symbol != "" && e.ISIN != "" && n.meaning[e.Symbol] != e.ISIN {
		n.meaning[e.Symbol] = e.ISIN
	}
	return n.name(e.Symbol, e.ISIN)
}

func (n *naming) name(symbol string, isin instrument.ISIN) string {
	if isin == "" {
		isin = n.meaning[symbol]
	}
	if isin == "" {
		return symbol
	}
	return isin.Lineage()
}

func (n *naming) root(name string) string {
	for next, ok := n.became[name]; ok; next, ok = n.became[name] {
		name = next
	}
	return name
}

func (n *naming) join(older, newer string) {
	older = n.root(older)
	newer = n.root(newer)
	if older != newer {
		n.became[older] = newer
	}
}
