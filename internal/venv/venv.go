// Package venv gives an end-to-end test a Python with its pinned requirements.
package venv

import (
	"os/exec"
	"path/filepath"
	"testing"

	"agent-gateway/internal/samples"
)

// Python installs e2e/NAME/requirements.txt if need be, and returns the interpreter.
func Python(t testing.TB, name string) string {
	t.Helper()
	root := samples.ModuleRoot(t)
	if output, err := exec.CommandContext(t.Context(), filepath.Join(root, "e2e", "setup", "venv.sh"), name).CombinedOutput(); err != nil {
		samples.Missing(t,
			"the Python packages of e2e/"+name+" could not be installed: "+err.Error()+"\n"+string(output))
	}
	return filepath.Join(root, ".cache", name+"-venv", "bin", "python")
}
