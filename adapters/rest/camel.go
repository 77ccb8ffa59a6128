package rest

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/jsonschema-go/jsonschema"

	"agent-gateway/application/registry"
)

// camelReply is a result that the tools give in snake_case, for a route whose contract is in camelCase.
type camelReply struct {
	ContentType string `header:"Content-Type" hidden:"true"`
	Body        []byte
}

func inCamelCase(result any) (*camelReply, error) {
	text, err := json.Marshal(result)
	return &camelReply{ContentType: "application/json", Body: camelKeys(text)}, err
}

// camelKeys respells the object keys of compact JSON. A key in capitals, such as a requirement's id, is data and stays.
func camelKeys(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for {
		start := bytes.IndexByte(text, '"')
		if start < 0 {
			return append(out, text...)
		}
		end := closingQuote(text, start)
		isKey := end+1 < len(text) && text[end+1] == ':'
		if isKey {
			out = appendCamel(append(out, text[:start]...), text[start:end+1])
		} else {
			out = append(out, text[:end+1]...)
		}
		text = text[end+1:]
	}
}

// closingQuote returns the end of the JSON string that opens at start.
func closingQuote(text []byte, start int) int {
	end := start + 1
	for text[end] != '"' {
		if text[end] == '\\' {
			end++
		}
		end++
	}
	return end
}

func appendCamel(out, name []byte) []byte {
	for i := 0; i < len(name); i++ {
		if name[i] == '_' && i+1 < len(name) && 'a' <= name[i+1] && name[i+1] <= 'z' {
			i++
			out = append(out, name[i]-'a'+'A')
		} else {
			out = append(out, name[i])
		}
	}
	return out
}

// camelBody documents a camelReply.
func camelBody(result reflect.Type) map[string]*huma.MediaType {
	schema := registry.SchemaOf(result)
	respellRequired(schema)
	text, _ := json.Marshal(schema) // a schema made from a type always encodes
	verbatim := &huma.Schema{}
	_ = json.Unmarshal(camelKeys(text), &verbatim.Extensions)
	return map[string]*huma.MediaType{"application/json": {Schema: verbatim}}
}

func respellRequired(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	for i, name := range schema.Required {
		schema.Required[i] = string(appendCamel(nil, []byte(name)))
	}
	for _, field := range schema.Properties {
		respellRequired(field)
	}
	respellRequired(schema.Items)
}
