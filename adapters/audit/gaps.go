package audit

import (
	"fmt"
	"io"
	"time"
)

// MarkGaps returns a writer for a slog handler, which writes one line at a time.
// Once a log that could not be written takes lines again, the first says how many were lost.
func MarkGaps(out io.Writer) io.Writer { return &gaps{out: out} }

type gaps struct {
	out   io.Writer
	lost  int
	since time.Time
	// torn is set while the log ends in part of a line.
	torn bool
}

func (g *gaps) Write(line []byte) (int, error) {
	err := g.reportLost()
	if err == nil {
		err = g.write(line)
	}
	if err != nil {
		g.lost++
		if g.lost == 1 {
			g.since = time.Now()
		}
		return 0, err
	}
	return len(line), nil
}

// reportLost writes the count of lost lines, if there are any.
func (g *gaps) reportLost() error {
	if g.lost == 0 {
		return nil
	}
	const format = `{"time":%q,"level":"ERROR","msg":"LOG_LINES_LOST","count":%d,"since":%q}` + "\n"
	line := fmt.Appendf(nil, format, time.Now().Format(time.RFC3339Nano), g.lost, g.since.Format(time.RFC3339Nano))
	if err := g.write(line); err != nil {
		return err
	}
	g.lost = 0
	return nil
}

func (g *gaps) write(line []byte) error {
	if g.torn {
		line = append([]byte{'\n'}, line...)
	}
	written, err := g.out.Write(line)
	if written > 0 {
		g.torn = line[written-1] != '\n'
	}
	return err
}
