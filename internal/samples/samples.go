// Package samples gives tests the real statements and recorded responses that are kept outside the repository.
package samples

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Path returns a file under ../shared/samples, beside the checkout.
// Without that folder the test is skipped, or fails under CI.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	root := filepath.Join(ModuleRoot(t), "..", "shared", "samples")
	if _, err := os.Stat(root); err != nil {
		Missing(t, "the sample files are not in ../shared/samples")
	}
	return filepath.Join(append([]string{root}, elem...)...)
}

// Read returns the content of the file that Path names.
func Read(t testing.TB, elem ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(Path(t, elem...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Missing ends a test that lacks an outside service or file: a skip for users, a failure under CI.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Run runs a package's checks on the real samples as subtests, in order of name.
// Without the samples it ends the test, as Path does.
func Run(t *testing.T, checks map[string]func(*testing.T)) {
	t.Helper()
	Path(t)
	for _, name := range slices.Sorted(maps.Keys(checks)) {
		t.Run(name, checks[name])
	}
}
