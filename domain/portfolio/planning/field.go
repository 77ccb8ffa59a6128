package planning

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Field is one thing that a person can set on a plan.
type Field struct {
	Name     string
	Required bool
	set      func(values []string) error
	get      func() []string
}

// FieldNames lists a kind's fields, with a star on those that it needs.
func FieldNames(kind Kind) string {
	var names []string
	for _, field := range kind.Blank().Fields() {
		if field.Required {
			field.Name += "*"
		}
		names = append(names, field.Name)
	}
	return strings.Join(names, ", ")
}

func (f Field) required() Field {
	f.Required = true
	return f
}

// single is a field of one value, which is absent when it is the zero value.
func single[T comparable](name string, at *T, read func(string) (T, error), write func(T) string) Field {
	var zero T
	return Field{
		Name: name,
		set: func(values []string) (err error) {
			values = filled(values)
			switch len(values) {
			case 0:
				*at = zero
			case 1:
				*at, err = read(values[0])
			default:
				err = errors.New("it takes one value, not a list")
			}
			return err
		},
		get: func() []string {
			if *at == zero {
				return nil
			}
			return []string{write(*at)}
		},
	}
}

const maxListed = 200

// several is a field that takes a list.
func several[T any](name string, at *[]T, read func(string) (T, error), write func(T) string) Field {
	return Field{
		Name: name,
		set: func(values []string) error {
			*at = nil
			if len(values) > maxListed {
				return fmt.Errorf("it takes at most %d values", maxListed)
			}
			for _, value := range filled(values) {
				item, err := read(value)
				if err != nil {
					return err
				}
				*at = append(*at, item)
			}
			return nil
		},
		get: func() (values []string) {
			for _, item := range *at {
				values = append(values, write(item))
			}
			return values
		},
	}
}

// filled drops blank values, and trims the rest.
func filled(values []string) (kept []string) {
	for _, value := range values {
		value = strings.TrimSpace(value)
		if value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}

func asTyped(text string) string { return text }

func text(name string, at *string) Field { return single(name, at, readText, asTyped) }

func texts(name string, at *[]string) Field { return several(name, at, readText, asTyped) }

func date(name string, at *calendar.Date) Field {
	return single(name, at, readDate, calendar.Date.String)
}

func amount(name string, at *money.Decimal) Field {
	return single(name, at, money.ParseTyped, money.Decimal.String)
}

// percent tells 0% from a rate that was not given.
func percent(name string, at **money.Decimal) Field {
	return single(name, at, func(text string) (*money.Decimal, error) {
		rate, err := readPercent(text)
		return &rate, err
	}, func(rate *money.Decimal) string { return rate.String() + "%" })
}

func count(name string, at *int, most int) Field {
	return single(name, at, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("%.40q is not a whole number from 1 to %d", text, most)
		}
		return n, nil
	}, strconv.Itoa)
}

func choice(name string, at *string, choices ...string) Field {
	return single(name, at, func(text string) (string, error) {
		if chosen := strings.ToUpper(snakeCase(text)); slices.Contains(choices, chosen) {
			return chosen, nil
		}
		return "", fmt.Errorf("%.40q is not one of %s", text, strings.Join(choices, ", "))
	}, asTyped)
}

// Dated is an amount or a rate, and its day.
type Dated struct {
	Date  calendar.Date `json:"date"`
	Value money.Decimal `json:"value"`
}

func dated(name string, at *[]Dated, readValue func(string) (money.Decimal, error), unit string) Field {
	return several(name, at, func(text string) (Dated, error) {
		day, value, found := strings.Cut(text, ":")
		if !found {
			return Dated{}, fmt.Errorf("%.40q is not written as DATE: VALUE", text)
		}
		on, badDate := readDate(strings.TrimSpace(day))
		figure, badValue := readValue(strings.TrimSpace(value))
		return Dated{on, figure}, cmp.Or(badDate, badValue)
	}, func(d Dated) string { return d.Date.String() + ":" + d.Value.String() + unit })
}
