//go:build bench

package bench

import (
	"os/exec"
	"testing"
	"time"

	"agent-gateway/internal/samples"
	"agent-gateway/internal/venv"
)

// BenchmarkStartBesideThePythonPeer sets a whole call against the peer's time to its first answer, with one worker.
func BenchmarkStartBesideThePythonPeer(b *testing.B) {
	g, python := newGateway(b), venv.Python(b, "pythonpeer")
	g.run("import", fiftyHoldings(b))
	ours := g.serve()
	peer := medianOf(7, func() time.Duration {
		address := freeAddress(b)
		command := exec.Command(python, "-m", "uvicorn", "python_peer:app", "--app-dir", samples.Path(b, "..", "bench"), "--port", address[len("127.0.0.1:"):], "--log-level", "error")
		// The peer's folder is not ours to write in. Its packages are compiled already.
		command.Env = append(ours.peerEnvironment(), "PYTHONDONTWRITEBYTECODE=1")
		return timed(func() {
			started := ours.start(command, address)
			started.post(started.url+"/mcp", toolCall(holdingsTool, "{}"))
		})
	})
	call := medianOf(21, func() time.Duration { return g.run("call", holdingsTool) })
	b.ReportMetric(milliseconds(peer), "peer-ms")
	b.ReportMetric(milliseconds(call), "call-ms")
	b.ReportMetric(peer.Seconds()/call.Seconds(), "x-peer")
}
