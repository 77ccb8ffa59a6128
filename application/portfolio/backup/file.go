package backup

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"time"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// An export is JSON Lines: a header, each table's heading followed by its rows as arrays, and a digest of those lines.
// Every later version must read this one.
const (
	format  = "agent-gateway-export"
	version = 1
)

// MaxFileBytes is room for over ten million events.
const MaxFileBytes = 2 << 30

// maxLineBytes is some hundred times a page of the ledger, which is the longest row.
const maxLineBytes = 128 << 20

type header struct {
	Format     string    `json:"format"`
	Version    int       `json:"version"`
	ExportedAt time.Time `json:"exported_at"`
}

type ending struct {
	SHA256 string `json:"sha256"`
}

func write(out io.Writer, tables []ports.OwnTable, now time.Time) error {
	buffered := bufio.NewWriter(out)
	digest := sha256.New()
	lines := []any{header{Format: format, Version: version, ExportedAt: now.UTC().Truncate(time.Second)}}
	for _, table := range tables {
		lines = append(lines, table)
		for _, row := range table.Rows {
			lines = append(lines, row)
		}
	}
	encoder := json.NewEncoder(io.MultiWriter(buffered, digest))
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return errors.Join(encoder.Encode(ending{hex.EncodeToString(digest.Sum(nil))}), buffered.Flush())
}

// read checks the whole file. Its digest does not depend on how lines end.
func read(in io.Reader) (tables []ports.OwnTable, err error) {
	// lineLimit is topped up before each line, so it bounds one line. The inner reader bounds the file.
	lineLimit := &io.LimitedReader{R: io.LimitReader(in, MaxFileBytes), N: maxLineBytes}
	decoder := json.NewDecoder(lineLimit)
	digest := sha256.New()
	var line json.RawMessage
	var head header
	if decoder.Decode(&line) != nil || json.Unmarshal(line, &head) != nil || head.Format != format {
		return nil, fault.New(fault.Invalid,
			"this is not a file that export wrote; for a CSV file or a statement, use import")
	}
	if head.Version > version {
		return nil, fault.New(fault.Invalid, "a newer agent-gateway wrote this export; upgrade to restore it")
	}
	for {
		digest.Write(line)
		digest.Write([]byte{'\n'})
		lineLimit.N = maxLineBytes
		if decoder.Decode(&line) != nil {
			break
		}
		var row []json.RawMessage
		// A line that is no row is a table's heading or the ending.
		var mark struct {
			ports.OwnTable
			ending
		}
		last := len(tables) - 1
		switch {
		case line[0] == '[' && last >= 0 && json.Unmarshal(line, &row) == nil:
			tables[last].Rows = append(tables[last].Rows, row)
		case json.Unmarshal(line, &mark) == nil && mark.Name != "":
			tables = append(tables, mark.OwnTable)
		case mark.SHA256 == hex.EncodeToString(digest.Sum(nil)) && !decoder.More():
			return tables, nil
		}
	}
	return nil, fault.New(fault.Invalid,
		"the export is cut short, altered or over %d GB, so nothing was restored; export it again", MaxFileBytes>>30)
}
