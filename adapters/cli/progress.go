package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/ports"
)

const (
	progressTick = 200 * time.Millisecond
	clearLine    = "\r\x1b[K"
)

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// showProgress keeps one line of standard error up to date while work goes on, if it is a terminal.
// Quick work shows nothing. Call done before printing anything else.
func (c *Console) showProgress(ctx context.Context, stage string) (_ context.Context, done func()) {
	if !isTerminal(c.Err) {
		return ctx, func() {}
	}
	var mu sync.Mutex
	var painter sync.WaitGroup
	line := stage
	stop := make(chan struct{})
	painter.Go(func() {
		began := time.Now()
		ticks := time.Tick(progressTick)
		for {
			select {
			case <-stop:
				fmt.Fprint(c.Err, clearLine)
				return
			case <-ticks:
				mu.Lock()
				fmt.Fprintf(c.Err, "%s%.70s (%.0fs)", clearLine, tabulate.Printable(line), time.Since(began).Seconds())
				mu.Unlock()
			}
		}
	})
	ctx = ports.WithProgress(ctx, func(stage string, done, total int) {
		mu.Lock()
		defer mu.Unlock()
		line = stage
		if total > 0 {
			line = fmt.Sprintf("%3d%% %s", 100*done/total, stage)
		}
	})
	return ctx, func() {
		close(stop)
		painter.Wait()
	}
}
