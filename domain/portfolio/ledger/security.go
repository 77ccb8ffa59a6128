package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// Rupees is the currency of an event that names none.
const Rupees = "INR"

// Security is one share or fund through all its symbols and ISINs, with what the ledger says of it.
type Security struct {
	// Symbol and ISIN are the latest.
	Symbol string
	ISIN   instrument.ISIN
	// Names holds every symbol and ISIN that it has gone by.
	Names []string

	Class instrument.Class
	// Labels holds the distinct asset classes that rows state, generic ones too.
	Labels   []string
	Listed   Answer
	Currency string
	// FMV2018 is zero when no row gives it or rows disagree. A declaration outranks other rows.
	FMV2018 money.Decimal
	// FMVSource is blank if the user gave the value, and else who published it.
	FMVSource string
	// IssuePrice is that of a business trust's unit, if a row gives it.
	IssuePrice money.Decimal
	// ELSS units are locked in for three years.
	ELSS bool
	// Derivative marks a future or an option, which the replay of lots leaves out.
	Derivative bool
	// NameOnly says that Symbol is just a name, which nothing ties to an ISIN.
	NameOnly bool

	// Official is what reference data says of it.
	Official market.Profile
	// PricesStopOn, if set, is the day from which the market may price another unit than the ledger counts.
	PricesStopOn calendar.Date

	// isins are those that its own rows give. If there are none, tied is the one that a list gives its symbol or name.
	isins []instrument.ISIN
	tied  instrument.ISIN
	// firstOn is the day of its first row, and symbolOn and isinOn those of the last rows that gave each.
	firstOn, symbolOn, isinOn calendar.Date
	firstExchange             string
	splits                    []calendar.Date
	closes                    func() market.Series
	rates                     market.Series

	parent         *Security
	actionsChecked calendar.Date
	index, rows    int
	quotes         []*Event
	recounts       []calendar.Date
	splitRatios    []datedRatio
	// checked, acted and reorganised say that it has a check, a corporate action, or a part in a merger or demerger.
	checked, acted, reorganised bool
	fmvDiffers                  bool
	fmvDeclared                 bool
}

type datedRatio struct {
	date  calendar.Date
	ratio Ratio
}

// noteSplit keeps one for each day, however many accounts' rows state it.
func (s *Security) noteSplit(day calendar.Date, ratio Ratio) {
	if !ratio.IsZero() &&
		!slices.ContainsFunc(s.splitRatios, func(known datedRatio) bool { return known.date == day }) {
		s.splitRatios = append(s.splitRatios, datedRatio{day, ratio})
	}
}

// FMVContradicted reports whether declarations give different values, which another cannot settle.
func (s *Security) FMVContradicted() bool { return s.fmvDeclared && s.fmvDiffers }

// RecountedBetween reports whether a split, bonus or demerger changes its unit after one day and by another.
func (s *Security) RecountedBetween(after, by calendar.Date) bool {
	return slices.ContainsFunc(s.recounts, func(day calendar.Date) bool { return after < day && day <= by })
}

// Name is what a person calls the security.
func (s *Security) Name() string { return cmp.Or(s.Symbol, string(s.ISIN)) }

// HasActions reports whether the ledger or a list gives it any corporate action.
func (s *Security) HasActions() bool { return s.acted || len(s.Official.Notices) > 0 }

// Foreign reports whether it is an asset outside India.
func (s *Security) Foreign() bool { return s.Class == instrument.ForeignEquity || s.Currency != Rupees }

// learn takes in the security's next event, in date order.
func (s *Security) learn(e *Event) {
	given := e.Given()
	s.rows++
	s.checked = s.checked || e.Type.IsCheck()
	s.acted = s.acted || e.Type.IsAction() || e.Type == ReturnOfCapital
	if given.NameOnly && s.Symbol != "" {
		s.alias(e.Symbol)
	} else {
		s.rename(e.Date, e.Symbol, e.ISIN)
		s.NameOnly = given.NameOnly || s.NameOnly && e.Symbol == s.Names[0]
	}
	if e.Type == Split {
		s.rename(e.Date, given.ToSymbol, given.ToISIN)
		s.splits = append(s.splits, e.Date)
		s.noteSplit(e.Date, given.Ratio)
	}
	s.Derivative = s.Derivative || given.Derivative
	if !given.IssuePrice.IsZero() {
		s.IssuePrice = given.IssuePrice
	}
	if e.Label != "" && !slices.Contains(s.Labels, e.Label) {
		s.Labels = append(s.Labels, e.Label)
	}
	s.Listed = cmp.Or(given.Listed, s.Listed)
	s.ELSS = s.ELSS || given.ELSS
	if e.Exchange != "" {
		s.Listed = cmp.Or(s.Listed, Yes)
		s.firstExchange = cmp.Or(s.firstExchange, e.Exchange)
	}
	// A foreign share may have some rows in rupees, such as a dividend as the bank credited it.
	if given.Currency != Rupees || s.Currency == "" {
		s.Currency = cmp.Or(given.Currency, s.Currency)
	}
	if !given.FMV2018.IsZero() {
		s.learnValue2018(given.FMV2018, e.Type == Declare)
	}
	switch e.Type {
	case Price:
		s.quote(e)
	case Split, Bonus, Demerger:
		if e.Type != Split || !given.Ratio.New.Equal(given.Ratio.Old) {
			s.recounts = append(s.recounts, e.Date)
		}
	}
}

func (s *Security) learnValue2018(value money.Decimal, declared bool) {
	switch {
	case declared && !s.fmvDeclared:
		s.FMV2018 = value
		s.fmvDiffers = false
		s.fmvDeclared = true
	case declared == s.fmvDeclared:
		s.FMV2018, s.fmvDiffers = value, s.fmvDiffers || !s.FMV2018.IsZero() && !s.FMV2018.Equal(value)
	}
}

// descend takes in the merger or demerger that gives this security.
func (s *Security) descend(e *Event) {
	s.reorganised = true
	e.Security.reorganised = true
	s.rename(e.Date, e.Given().ToSymbol, e.Given().ToISIN)
	if s.parent == nil && e.Security.index < s.index {
		s.parent = e.Security
	}
}

func (s *Security) rename(day calendar.Date, symbol string, isin instrument.ISIN) {
	s.firstOn = cmp.Or(s.firstOn, day)
	if symbol != "" {
		s.symbolOn = day
		if symbol != s.Symbol {
			s.Symbol = symbol
			s.alias(symbol)
		}
	}
	if isin != "" {
		s.isinOn = day
		if isin != s.ISIN {
			s.ISIN = isin
			s.number(isin)
		}
	}
}

func (s *Security) number(isin instrument.ISIN) {
	if !slices.Contains(s.isins, isin) {
		s.isins = append(s.isins, isin)
		s.alias(string(isin))
	}
}

func (s *Security) alias(name string) {
	if !slices.Contains(s.Names, name) {
		s.Names = append(s.Names, name)
	}
}

// settle draws the conclusions that need all of the security's events.
func (s *Security) settle() {
	if s.parent != nil {
		s.Currency = cmp.Or(s.Currency, s.parent.Currency)
	}
	s.Currency = cmp.Or(s.Currency, Rupees)
	if s.fmvDiffers {
		s.FMV2018 = money.Zero
	}
	stated := s.StatedClasses()
	switch {
	case len(stated) == 1:
		s.Class = stated[0]
	case len(s.Labels) == 0:
		s.Class = s.ISIN.Class()
		// A company's shares give shares of the same kind. A fund may merge into any other kind.
		if s.Class == instrument.Unclassified && s.parent != nil && !s.parent.Class.IsFund() && !s.ISIN.IsFund() {
			s.Class = s.parent.Class
		}
	}
}

// StatedClasses returns the distinct classes that the security's rows name. More than one settles nothing.
func (s *Security) StatedClasses() (classes []instrument.Class) {
	for _, label := range s.Labels {
		class := instrument.ClassOf(label)
		if class != instrument.Unclassified && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	return classes
}
