package audit

import (
	"fmt"
	"io"
	"time"
)

// MarkGaps returns a writer for a slog handler, which writes one line at a time. A log that cannot be written
// stops no call, so the first line that it takes afterwards says how many it lost.
func MarkGaps(out io.Writer) io.Writer { return &gaps{out: out} }

type gaps struct {
	out   io.Writer
	lost  int
	since time.Time
	// torn is set while the log ends in part of a line.
	torn bool
}

func (g *gaps) Write(line []byte) (int, error) {
	var err error
	if g.lost > 0 {
		err = g.write(fmt.Appendf(nil, `{"time":%q,"level":"ERROR","msg":"LOG_LINES_LOST","count":%d,"since":%q}`+"\n",
			time.Now().Format(time.RFC3339Nano), g.lost, g.since.Format(time.RFC3339Nano)))
		if err == nil {
			g.lost = 0
		}
	}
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
