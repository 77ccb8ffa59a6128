//go:build e2e

// Package harness runs the built binary, and plays the people and proxies around it.
// e2e/run.sh runs a package that imports it where nothing but loopback can be reached.
package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
)

// Patience is how long any wait may take on a busy machine.
const Patience = 5 * time.Minute

var build struct {
	sync.Once
	err error
}

// Binary returns the path of the gateway, built as it is shipped.
func Binary(t testing.TB) string {
	t.Helper()
	root := samples.ModuleRoot(t)
	build.Do(func() {
		command := exec.Command("go", "build", "-o", "bin/", ".")
		command.Dir = root
		command.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := command.CombinedOutput(); err != nil {
			build.err = errors.Join(err, errors.New(string(output)))
		}
	})
	require.NoError(t, build.err)
	return filepath.Join(root, "bin", "agent-gateway")
}

// Program returns the path of an outside program that e2e/run.sh installs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		samples.Missing(t, name+" is not on PATH; `task e2e` installs it where micromamba is present")
	}
	return path
}

// Node returns a command that runs a script with the packages of e2e/package.json at hand.
func Node(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := os.Stat(filepath.Join(samples.ModuleRoot(t), "e2e", "node_modules")); err != nil {
		samples.Missing(t, "the Node packages are not installed; run `task e2e`")
	}
	return exec.CommandContext(t.Context(), Program(t, "node"), args...)
}

// NoProviders returns the settings that stop scheduled refreshes and send any request for a provider to standIn.
func NoProviders(standIn string) []string {
	settings := []string{"AGENT_REFRESH_INTERVAL=0"}
	for _, prefix := range gatewaytest.ProviderPrefixes() {
		settings = append(settings, prefix+"BASE_URL="+standIn)
	}
	return settings
}

// Command returns the gateway's command with these settings and none of the machine's. It can reach no real provider.
func Command(t testing.TB, env map[string]string, args ...string) *exec.Cmd {
	command := exec.Command(Binary(t), args...)
	command.Env = NoProviders(NewFront(t, nil).URL)
	for name, value := range env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// Process is a running program. It is stopped when the test ends.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	// Log holds standard error and standard output, unless the command sends them elsewhere.
	Log    *gatewaytest.Log
	exited chan struct{}
	err    error
	// read is how much of Log that Await has consumed.
	read int
}

// Start starts the command.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, command: command, Log: &gatewaytest.Log{}, exited: make(chan struct{})}
	if command.Stderr == nil {
		command.Stderr = p.Log
	}
	if command.Stdout == nil {
		command.Stdout = p.Log
	}
	require.NoError(t, command.Start())
	go func() { p.err = command.Wait(); close(p.exited) }()
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			log := p.Log.String()
			t.Logf("%s ended with:\n%s", command, log[max(0, len(log)-3000):])
		}
	})
	return p
}

// Await waits for the pattern's next match in Log, and returns its group.
func (p *Process) Await(pattern string) string {
	p.t.Helper()
	search := regexp.MustCompile(pattern)
	deadline := time.After(Patience)
	for exited := false; ; {
		unread := p.Log.String()[p.read:]
		if at := search.FindStringSubmatchIndex(unread); at != nil {
			p.read += at[1]
			return unread[at[2]:at[3]]
		}
		require.False(p.t, exited, "it exited without printing %s", pattern)
		select {
		case <-p.exited:
			exited = true
		case <-deadline:
			p.t.Fatalf("it never printed %s", pattern)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Listening waits for serve to open its public port, and returns its URL.
func (p *Process) Listening() string {
	p.t.Helper()
	return "http://" + p.Await(`"msg":"serving","listen":"([^"]+)"`)
}

// Terminate sends the signal with which an orchestrator stops a server.
func (p *Process) Terminate() { _ = p.command.Process.Signal(syscall.SIGTERM) }

// Kill ends it with no warning, as kill -9 does.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	<-p.exited
}

// Wait returns how the program ended.
func (p *Process) Wait() error {
	select {
	case <-p.exited:
		return p.err
	case <-time.After(Patience):
		return fmt.Errorf("%s is still running", p.command)
	}
}
