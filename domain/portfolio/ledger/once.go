package ledger

import (
	"cmp"
	"slices"
)

// holding is one security in one account.
type holding struct {
	account  AccountID
	security *Security
}

func (e *Event) holding() holding { return holding{e.Account, e.Security} }

// overlaps is the search for trades that two sources both state. It goes by what the events say,
// so the order of imports, and any undo, leave the outcome the same.
type overlaps struct {
	*Ledger
	dropped map[*Event]bool
	// aliases lists the holdings that each one has turned out to be another view of.
	aliases map[holding][]holding
}

// countOnce keeps one statement of each trade and dividend. It reports whether it changed any event.
func (l *Ledger) countOnce() bool {
	if !MayOverlap(l.Imports) {
		return false
	}
	l.Repeated = map[ImportID]int{}
	o := &overlaps{Ledger: l, dropped: map[*Event]bool{}, aliases: map[holding][]holding{}}
	adopted := o.adoptUnnumbered()
	for rest := l.Events; len(rest) > 0; {
		day := rest[:len(l.On(rest[0].Date))]
		o.withinAccounts(day)
		rest = rest[len(day):]
	}
	o.againstFolios()
	o.followAliases()
	l.Events = slices.DeleteFunc(l.Events, func(e *Event) bool { return o.dropped[e] })
	return adopted || len(o.dropped) > 0
}

// MayOverlap reports whether the imports are of kinds that could state one trade under two keys.
func MayOverlap(imports []Import) bool {
	return len(imports) > 1 &&
		slices.ContainsFunc(imports, func(i Import) bool {
			return i.Format != imports[0].Format || makerOf(i.Format) == registrar
		})
}

// replace records that kept and dropped are the same trades, and lets kept have what only dropped shows.
func (o *overlaps) replace(kept, dropped []*Event) {
	later := dropped
	if byImport := func(a, b *Event) int {
		return cmp.Compare(a.Import, b.Import)
	}; slices.MaxFunc(kept, byImport).Import > slices.MaxFunc(dropped, byImport).Import {
		later = kept
	}
	for _, e := range later {
		o.Repeated[e.Import]++
	}
	for _, e := range dropped {
		o.dropped[e] = true
	}
	for _, e := range kept {
		e.borrow(dropped[0])
	}
	from := dropped[0].holding()
	to := kept[0].holding()
	if from.account == to.account && to.security.ISIN == "" {
		from, to = to, from
	}
	if from != to && (from.account != to.account || to.security.ISIN != "") && !slices.Contains(o.aliases[from], to) {
		o.aliases[from] = append(o.aliases[from], to)
	}
}

func (e *Event) borrow(other *Event) {
	given := *e.Given()
	e.Exchange = cmp.Or(e.Exchange, other.Exchange)
	e.Label = cmp.Or(e.Label, other.Label)
	if e.STT.IsZero() {
		e.STTPaid = cmp.Or(e.STTPaid, other.STTPaid)
	}
	if e.Security.ISIN == "" && other.Security.ISIN != "" {
		e.ISIN = cmp.Or(other.ISIN, other.Security.ISIN)
		given.NameOnly = false
	}
	given.Acquisition = cmp.Or(given.Acquisition, other.Given().Acquisition)
	given.Delivery = given.Delivery || other.Given().Delivery
	e.Give(given)
}

// followAliases moves a holding's other events to where its repeated ones were kept, so that FIFO sees one queue.
func (o *overlaps) followAliases() {
	for _, e := range o.Events {
		// A name may lead to an ISIN, and a platform to a folio.
		for range 2 {
			aliases := o.aliases[e.holding()]
			if len(aliases) == 0 || o.dropped[e] {
				break
			}
			// The folio last matched is the likeliest to be in use, but a platform's balance would be of them all.
			to := aliases[len(aliases)-1]
			if slices.ContainsFunc(aliases, func(h holding) bool { return h.security != to.security }) {
				break
			}
			if len(aliases) > 1 && e.Type.IsCheck() {
				o.dropped[e] = true
			}
			e.moveTo(to)
		}
	}
}

func (e *Event) moveTo(to holding) {
	given := *e.Given()
	if e.Security != to.security && e.Security.ISIN == "" {
		e.Symbol = to.security.Symbol
		e.ISIN = to.security.ISIN
		given.NameOnly = given.NameOnly && to.security.ISIN == ""
		e.Give(given)
	}
	e.Account = to.account
	e.Security = to.security
}
