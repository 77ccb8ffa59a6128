package upstream

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"agent-gateway/domain/shared/fault"
)

// SavedText undoes what editors and PowerShell do to a saved response: a byte-order mark, or UTF-16.
func SavedText(content []byte) []byte {
	// Every byte-order mark starts with 0xEF, 0xFE or 0xFF.
	if len(content) == 0 || content[0] < 0xEF {
		return content
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return content
	}
	return text
}

// HasKeys reports, without parsing it, whether text looks like a JSON object that has all these keys at some depth.
func HasKeys(text []byte, keys ...string) bool {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return false
	}
	for _, key := range keys {
		if !bytes.Contains(text, []byte(`"`+key+`"`)) {
			return false
		}
	}
	return true
}

// DecodeSaved reads a saved JSON file of the given kind, and says where a damaged one goes wrong.
func DecodeSaved(kind string, text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if err == nil {
		return nil
	}
	where := ""
	// Only a syntax error's offset is in the whole file; the others may be within a part of it.
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:min(syntax.Offset, int64(len(text)))]
		line := bytes.Count(before, []byte("\n")) + 1
		column := len(before) - bytes.LastIndexByte(before, '\n') - 1
		where = fmt.Sprintf(" at line %d, column %d", line, column)
	}
	why := err.Error()
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		why = "unexpected " + mismatch.Value + " in " + mismatch.Field
	}
	return fault.New(fault.Invalid, "this %s is damaged%s: %s; save it again", kind, where, Text(why, MaxName))
}
