// Package planfile reads plans from YAML.
package planfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// maxBytes is room for every plan that a user may have.
const maxBytes = 1 << 20

// A file of plans opens, after any comments, with a key. That tells it from a table, even when its YAML is broken.
var (
	opening = regexp.MustCompile(`\A(?:[ \t]*(?:#.*|---.*|%YAML.*)?\r?\n)*[ \t]*["']?[\w -]+["']?[ \t]*:`)
	section = regexp.MustCompile(`(?m)^[ \t]*["']?([\w -]+?)["']?[ \t]*:[ \t]*(?:[\[{#&].*)?\r?$`)
)

// Read implements ports.PlanFileReader.
func Read(ctx context.Context, file ports.File) (entries []planning.Entry, err error) {
	content := file.Content
	// Only the head is decoded until it is recognised, since every statement passes through here.
	if !recognised(table.Text(content[:min(len(content), 32<<10)])) {
		return nil, ports.ErrUnrecognised
	}
	if len(content) > maxBytes {
		return nil, fault.New(fault.TooLarge, "size: a file of plans is limited to %d MB", maxBytes>>20)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(table.Text(content)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return entries, spellDatesOut(ctx, entries, file.DateOrder)
		}
		if err != nil {
			return nil, fault.New(fault.Invalid,
				"%s; indent with spaces, and put quotation marks around text that holds a colon",
				strings.TrimPrefix(err.Error(), "yaml: "))
		}
		found, err := sections(document.Content[0])
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
}

func recognised(head []byte) bool {
	if !opening.Match(head) {
		return false
	}
	for _, key := range section.FindAllSubmatch(head, -1) {
		if _, err := planning.KindNamed(string(key[1])); err == nil {
			return true
		}
	}
	return false
}

func sections(root *yaml.Node) (entries []planning.Entry, err error) {
	if root.Kind != yaml.MappingNode && !isNull(root) {
		return nil, faultAt(root, "expected a heading such as goals:")
	}
	for i := 0; i < len(root.Content); i += 2 {
		heading := root.Content[i]
		list := root.Content[i+1]
		kind, err := planning.KindNamed(heading.Value)
		if err != nil {
			return nil, faultAt(heading, err.Error())
		}
		if list.Kind != yaml.SequenceNode && !isNull(list) {
			return nil, faultAt(list, "start each plan with a dash, as in: - name: House")
		}
		for _, item := range list.Content {
			read, err := entry(kind, item)
			if err != nil {
				return nil, err
			}
			entries = append(entries, read)
		}
	}
	return entries, nil
}

func entry(kind planning.Kind, item *yaml.Node) (planning.Entry, error) {
	read := planning.Entry{Kind: kind, Line: item.Line}
	if item.Kind != yaml.MappingNode {
		// A bare name, which is all that a watch needs.
		name, err := values(item, 0)
		read.Settings = []planning.Setting{{Field: "name", Values: name, Line: item.Line}}
		return read, err
	}
	for i := 0; i < len(item.Content); i += 2 {
		key := item.Content[i]
		// YAML cuts {target: 2,00,000} at its commas, which leaves keys that are digits.
		keyIsDigits := strings.Trim(key.Value, "0123456789.") == ""
		if item.Style == yaml.FlowStyle && keyIsDigits {
			return read, faultAt(key, "within braces, write amounts without commas")
		}
		given, err := values(item.Content[i+1], 2)
		if err != nil {
			return read, err
		}
		read.Settings = append(read.Settings, planning.Setting{Field: key.Value, Values: given, Line: key.Line})
	}
	return read, nil
}

// values returns the text as typed, so that no amount passes through a float. A pair becomes "key: value".
// depth is how many lists or mappings may still be nested.
func values(node *yaml.Node, depth int) (texts []string, err error) {
	switch {
	case node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode:
		return values(node.Alias, depth)
	case isNull(node):
		return nil, nil
	case node.Kind == yaml.ScalarNode:
		return []string{node.Value}, nil
	case node.Kind == yaml.AliasNode || depth == 0:
		return nil, faultAt(node, "expected a plain value")
	}
	if node.Kind == yaml.MappingNode {
		for i := 0; i < len(node.Content); i += 2 {
			value, err := values(node.Content[i+1], 0)
			// Within braces, YAML ends a value at a comma: {2025-04-01: 2,00,000} is three pairs.
			if err != nil || value == nil {
				return nil, faultAt(node.Content[i],
					"expected DATE: VALUE; within braces, write amounts without commas")
			}
			texts = append(texts, node.Content[i].Value+": "+value[0])
		}
		return texts, nil
	}
	for _, item := range node.Content {
		more, err := values(item, depth-1)
		if err != nil {
			return nil, err
		}
		texts = append(texts, more...)
	}
	return texts, nil
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func faultAt(node *yaml.Node, problem string) error {
	return fault.New(fault.Invalid, "line %d: %s", node.Line, problem)
}
