package ask

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/application/ask/language"
	"agent-gateway/application/registry"
)

// The files are described in vocabulary/README.md.
//
//go:embed vocabulary/*.txt
var files embed.FS

// learnt is what the examples taught. examples/README.md says how to make it again.
//
//go:embed vocabulary/learnt.bin
var learnt string

// vocabulary is the words that are known, how they point to subjects, and the topics that answer each subject.
type vocabulary struct {
	lexicon    *language.Lexicon
	classifier *classifier.Classifier
	topics     []*topic
}

// load reads the files, and ties each topic to its tool. A topic whose tool is not registered is left out.
func load(tools []*registry.Capability) *vocabulary {
	trained, err := classifier.Decode(strings.NewReader(learnt))
	if err != nil {
		panic("the embedded classifier cannot be read: " + err.Error())
	}
	v := &vocabulary{lexicon: newLexicon(trained.Uses()), classifier: trained}
	for _, t := range writtenTopics() {
		name, _, _ := strings.Cut(t.call(), "/")
		at := slices.IndexFunc(tools, func(tool *registry.Capability) bool { return tool.Name == name })
		if at >= 0 {
			t.tool = tools[at]
		}
		if t.tool != nil || t.status != "" {
			v.topics = append(v.topics, t)
		}
	}
	return v
}

func newLexicon(uses map[string]int) *language.Lexicon {
	lexicon := language.NewLexicon(uses)
	for _, e := range entries("words.txt") {
		for phrase := range strings.SplitSeq(e.text, ",") {
			for meaning := range strings.SplitSeq(e.key, "+") {
				lexicon.Add(meaning, phrase)
			}
		}
	}
	return lexicon
}

// entry is a line of a file, with the indented lines after it: its first word, and the rest.
type entry struct{ key, text string }

func entries(glob string) (all []entry) {
	names, _ := fs.Glob(files, "vocabulary/"+glob) // They are embedded, so they can be read.
	for _, name := range names {
		text, _ := files.ReadFile(name)
		for line := range strings.Lines(string(text)) {
			trimmed := strings.TrimSpace(line)
			switch {
			case trimmed == "" || line[0] == '#':
			case line[0] == ' ':
				all[len(all)-1].text += " " + trimmed
			default:
				all = append(all, entryOf(trimmed))
			}
		}
	}
	return all
}

func entryOf(line string) entry {
	key, text, _ := strings.Cut(line, " ")
	return entry{key, strings.TrimSpace(text)}
}

var nicknames = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, e := range entries("nicknames.txt") {
		all[e.key] = strings.Split(e.text, ", ")
	}
	return all
})
