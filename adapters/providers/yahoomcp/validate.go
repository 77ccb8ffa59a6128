package yahoomcp

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/money"
)

// compile is for the schemas that are part of this package, which its tests compile.
func compile(schema []byte) *jsonschema.Schema {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	compiler := jsonschema.NewCompiler()
	if err = errors.Join(err, compiler.AddResource("urn:schema", document)); err != nil {
		panic(err)
	}
	return compiler.MustCompile("urn:schema")
}

var compiledResultSchema = sync.OnceValue(func() *jsonschema.Schema { return compile(resultSchema) })

// breach names the place and the rule of a validation error. Its own text would quote the value.
func breach(err error) string {
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return "it is not JSON"
	}
	for len(invalid.Causes) > 0 {
		invalid = invalid.Causes[0]
	}
	return "/" + strings.Join(invalid.InstanceLocation, "/") + " breaks the rule " +
		strings.Join(invalid.ErrorKind.KeywordPath(), "/")
}

func invalid(why string) error {
	return acquisition.Fail(acquisition.SchemaInvalid, "the Yahoo MCP result is not %s: %s", schemaVersion, why)
}

// parseResult accepts only what the contract allows, to the last field.
func parseResult(content []byte) (r result, err error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	if err != nil {
		return r, invalid("it has no structured content")
	}
	if claimsIdentity(document) {
		return r, acquisition.Fail(acquisition.Forbidden,
			"the Yahoo MCP result tries to set an instrument's identity or mappings")
	}
	if err := compiledResultSchema().Validate(document); err != nil {
		return r, invalid(breach(err))
	}
	// Decoding what was validated, not the bytes, so that a repeated key cannot slip past.
	content, _ = json.Marshal(redacted(document))
	if err := json.Unmarshal(content, &r); err != nil {
		return r, invalid(err.Error())
	}
	if why := r.impossibility(); why != "" {
		return r, invalid(why)
	}
	return r, nil
}

// impossibility finds what is well formed and still cannot be so.
func (r result) impossibility() string {
	outside := func(d decimal, limit int64) bool { return d.Value.IsNeg() || d.Value.GreaterThan(money.Int(limit)) }
	if r.Price.Known && !r.Price.Value.IsPos() {
		return "its price is not above zero"
	}
	for _, p := range r.Prices {
		if !p.Close.Value.IsPos() {
			return "a close is not above zero"
		}
	}
	for _, f := range r.Facts {
		switch {
		case f.measure() == 0:
			return "it has a metric that the contract lacks"
		case f.measure() != inWords && !figures.Parse(string(f.Value)).Known:
			return f.Metric + " is not a finite number"
		case f.PeriodType != "" && f.PeriodEnd.IsZero():
			return f.Metric + " has no periodEnd"
		case outside(f.Confidence, 1):
			return "a confidence is outside 0 to 1"
		}
	}
	if o := r.Ownership; o != nil {
		percentages := []decimal{
			o.PromoterHoldingPercent,
			o.PromoterPledgePercent,
			o.FiiFpiPercent,
			o.DiiPercent,
			o.PublicRetailPercent,
			o.InstitutionalOwnershipPercent,
		}
		for _, percent := range percentages {
			if outside(percent, 100) {
				return "an ownership percentage is outside 0 to 100"
			}
		}
	}
	return ""
}
