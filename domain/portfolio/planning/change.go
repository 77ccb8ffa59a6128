package planning

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"agent-gateway/domain/shared/fault"
)

// Entry is a plan as a person typed it: in a file, a command or a form.
type Entry struct {
	Kind     Kind
	Settings []Setting
	// Line is zero outside a file.
	Line int
}

// Setting is one field of an Entry. No values, or a blank one, clears the field.
type Setting struct {
	Field  string
	Values []string
	Line   int
}

// EntryOf writes a plan's set fields so that Add reads them back.
func EntryOf(plan Plan) Entry {
	entry := Entry{Kind: plan.Kind()}
	for _, field := range plan.Fields() {
		if values := field.get(); len(values) > 0 {
			entry.Settings = append(entry.Settings, Setting{Field: field.Name, Values: values})
		}
	}
	return entry
}

// Default gives a field its value unless the entry has it.
func (e *Entry) Default(field, value string) {
	if !slices.ContainsFunc(e.Settings, func(s Setting) bool { return word(s.Field) == field }) {
		e.Settings = append(e.Settings, Setting{field, []string{value}, e.Line})
	}
}

// fill sets the entry's fields on plan, and checks the result.
func (e Entry) fill(plan Plan) error {
	fields := plan.Fields()
	seen := map[string]bool{}
	for _, setting := range e.Settings {
		at := slices.IndexFunc(fields, func(f Field) bool { return f.Name == word(setting.Field) })
		if at < 0 {
			return e.blame(wrong(setting.Field, "a %s has no such field; it has: %s", e.Kind, FieldNames(e.Kind)))
		}
		if seen[fields[at].Name] {
			return e.blame(wrong(setting.Field, "it is given twice"))
		}
		seen[fields[at].Name] = true
		if err := fields[at].set(setting.Values); err != nil {
			return e.blame(wrong(setting.Field, "%v", err))
		}
	}
	for _, field := range fields {
		if field.Required && len(field.get()) == 0 {
			return e.blame(wrong(field.Name, "a %s needs it", e.Kind))
		}
	}
	if err := plan.settle(); err != nil {
		return e.blame(err)
	}
	if plan.Head().Name == "" {
		return e.blame(wrong("name", "a %s needs it", e.Kind))
	}
	return nil
}

type fieldError struct{ field, problem string }

func wrong(field, format string, args ...any) error {
	return &fieldError{field, fmt.Sprintf(format, args...)}
}

func (e *fieldError) Error() string { return fmt.Sprintf("%.40s: %s", e.field, e.problem) }

// blame places an error on its field's line, or else the entry's.
func (e Entry) blame(err error) error {
	line := e.Line
	if cause, ok := errors.AsType[*fieldError](err); ok {
		for _, setting := range e.Settings {
			if word(setting.Field) == word(cause.field) {
				line = setting.Line
			}
		}
	}
	if line == 0 {
		return fault.New(fault.Invalid, "%v", err)
	}
	return fault.New(fault.Invalid, "line %d, %v", line, err)
}

// Tally says what became of the entries given to Merge.
type Tally struct{ Added, Replaced, Unchanged int }

// Merge adds each entry, or replaces the plan of its name. Other plans stay.
func (ps Plans) Merge(entries []Entry) (merged Plans, tally Tally, err error) {
	merged = slices.Clone(ps)
	places := make([]int, len(entries))
	stated := map[int]Entry{}
	for i, entry := range entries {
		plan := entry.Kind.Blank()
		if err := entry.fill(plan); err != nil {
			return nil, tally, err
		}
		at := merged.index(entry.Kind, plan.Head().Name)
		earlier, twice := stated[at]
		switch {
		case twice:
			return nil, tally, entry.blame(wrong("name", "the %s on line %d is also named %q; give each its own name",
				entry.Kind, earlier.Line, plan.Head().Name))
		case at < 0 && len(merged) >= MaxPlans:
			return nil, tally, fault.New(fault.TooLarge, "a user can have at most %d plans", MaxPlans)
		case at < 0:
			at = len(merged)
			merged = append(merged, nil)
			tally.Added++
		case reflect.DeepEqual(EntryOf(merged[at]), EntryOf(plan)):
			tally.Unchanged++
		default:
			tally.Replaced++
		}
		merged[at] = plan
		stated[at] = entry
		places[i] = at
	}
	for i, entry := range entries {
		if err := merged.checkLinks(merged[places[i]]); err != nil {
			return nil, tally, entry.blame(err)
		}
	}
	return merged, tally, nil
}

// Add refuses a name that is taken.
func (ps Plans) Add(entry Entry) (Plans, error) {
	merged, tally, err := ps.Merge([]Entry{entry})
	if err == nil && tally.Added == 0 {
		return nil, fault.New(fault.Conflict, "a %s of that name exists; edit it, or choose another name", entry.Kind)
	}
	return merged, err
}

// Edit changes only the entry's fields, in place. SIPs follow a goal or mandate that is renamed.
func (ps Plans) Edit(name string, entry Entry) error {
	plan, err := ps.Named(entry.Kind, name)
	if err != nil {
		return err
	}
	links := ps.SIPsOf(plan)
	if err := entry.fill(plan); err != nil {
		return err
	}
	if ps.without(plan).index(entry.Kind, plan.Head().Name) >= 0 {
		return fault.New(fault.Conflict, "another %s is named %q", entry.Kind, plan.Head().Name)
	}
	for _, sip := range links {
		*sip.link(entry.Kind) = plan.Head().Name
	}
	if err := ps.checkLinks(plan); err != nil {
		return entry.blame(err)
	}
	return nil
}

// Remove refuses a goal or mandate that a SIP still names.
func (ps Plans) Remove(kind Kind, name string) (Plans, error) {
	plan, err := ps.Named(kind, name)
	if err != nil {
		return nil, err
	}
	if links := ps.SIPsOf(plan); len(links) > 0 {
		return nil, fault.New(fault.Conflict,
			"the SIP %q names this %s; first run: agent-gateway plan edit sip %[1]q %[2]s=", links[0].Name, kind)
	}
	return ps.without(plan), nil
}

func (ps Plans) without(plan Plan) Plans {
	return slices.DeleteFunc(slices.Clone(ps), func(p Plan) bool { return p == plan })
}

// SIPsOf returns the SIPs that name a goal or a mandate.
func (ps Plans) SIPsOf(plan Plan) []*SIP {
	return slices.DeleteFunc(Of[*SIP](ps), func(sip *SIP) bool {
		link := sip.link(plan.Kind())
		return link == nil || !strings.EqualFold(*link, plan.Head().Name)
	})
}

func (ps Plans) checkLinks(plan Plan) error {
	sip, ok := plan.(*SIP)
	if !ok {
		return nil
	}
	for _, kind := range []Kind{GoalKind, MandateKind} {
		if name := *sip.link(kind); name != "" {
			if _, err := ps.Named(kind, name); err != nil {
				return wrong(string(kind), "%v", err)
			}
		}
	}
	return nil
}
