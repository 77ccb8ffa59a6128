//go:build e2e && linux

package faults_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/e2e/harness"
	"agent-gateway/e2e/services"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/publishertest"
	"agent-gateway/internal/samples"
	"agent-gateway/internal/testdb"
)

const (
	diskFull = "disk is full"
	noSpace  = "no space left on device"
	manyRows = 20_000
)

var manyTrades = ledgertest.Funds{Seed: 3, Funds: 20, Transactions: manyRows, From: 738_000, To: 739_000}

// disk is a small file system of the test's own.
type disk struct {
	t      *testing.T
	folder string
}

func newDisk(t *testing.T) disk {
	folder, err := os.MkdirTemp("", "disk")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.Remove(folder) })
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=32m"); err != nil {
		samples.Missing(t, "mounting a small disk needs root: "+err.Error())
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(folder, syscall.MNT_DETACH)) })
	return disk{t, folder}
}

func (d disk) path(name string) string { return filepath.Join(d.folder, name) }

// leave takes all the room but so many bytes.
func (d disk) leave(room int64) {
	d.clear()
	var usage syscall.Statfs_t
	require.NoError(d.t, syscall.Statfs(d.folder, &usage))
	require.NoError(d.t, os.WriteFile(d.path("ballast"), make([]byte, int64(usage.Bavail)*usage.Bsize-room), 0o600))
}

func (d disk) clear() { require.NoError(d.t, os.RemoveAll(d.path("ballast"))) }

func TestCommandsOnAFullDiskStoreNothingAndStillRead(t *testing.T) {
	t.Parallel()
	other, d := newSite(t, testdb.SQLite(t)), newDisk(t)
	trades, export := other.File("funds.csv", manyTrades.CSV()), filepath.Join(t.TempDir(), "export")
	other.Run("import", trades)
	other.Run("export", export)

	s := newSite(t, d.path("gateway.db"))
	s.Import(publishertest.Book)
	before := s.figures()
	for _, room := range []int64{0, 200 << 10} {
		d.leave(room)
		refuses(t, s.command("import", trades), diskFull)
		refuses(t, s.command("restore", "--replace", export), diskFull)
		assert.Equal(t, before, s.figures())
		s.output("export", filepath.Join(t.TempDir(), "rescued"))
	}
	for _, room := range []int64{0, 100 << 10, 400 << 10} {
		d.leave(room)
		refuses(t, s.command("refresh"), diskFull)
	}

	d.clear()
	s.output("refresh")
	want, _ := refreshed(t)
	assert.Equal(t, want, s.figures())
	s.output("restore", "--replace", export)
	assert.Equal(t, manyRows, s.trades())
}

func TestAFileThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	t.Parallel()
	s, d := newSite(t, testdb.SQLite(t)), newDisk(t)
	s.Import(manyTrades.CSV())
	path := d.path("kept")
	require.NoError(t, os.WriteFile(path, []byte("last year's"), 0o600))
	d.leave(4 << 10)
	for _, command := range []string{"export --replace", "export --format csv --replace", "report open_lots -o", "report open_lots --format csv -o", "report open_lots --format xlsx -o"} {
		refuses(t, s.command(append(strings.Fields(command), path)...), noSpace)
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "last year's", string(kept), command)
		left, _ := os.ReadDir(d.folder)
		assert.Len(t, left, 2, "no draft is left")
	}

	d.leave(0)
	for _, args := range []string{"export", "report summary", "report summary --format csv", "report summary --format xlsx", "call " + holdings, "imports", "user list", "ask holdings"} {
		out, err := os.Create(d.path("redirected"))
		require.NoError(t, err)
		command := s.command(strings.Fields(args)...)
		command.Stdout = out
		refuses(t, command, noSpace)
		require.NoError(t, out.Close())
	}
}

func TestServeOnAFullDiskReadsAndRecovers(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	s := newSite(t, d.path("gateway.db"))
	s.Import(oneTrade)
	s.serve()
	browser, unopened := session(t, s.Run("ui", "--link")), s.Run("ui", "--link")

	d.leave(0)
	// The log of changes has some room inside it. Every run that is accepted until then must finish.
	var accepted []string
	await(t, "the disk to fill", func() bool {
		reply := s.Send(http.MethodPost, runsPath, s.token, council)
		if reply.Status == http.StatusAccepted {
			accepted = append(accepted, reply.Header.Get("Location"))
		}
		return reply.Status == http.StatusServiceUnavailable && assert.Contains(t, reply.Body, `"DISK_FULL"`)
	})
	answers(t, s.upload(browser, manyTrades.CSV()), http.StatusServiceUnavailable, diskFull)
	answers(t, s.MCP(s.token, holdings, "{}"), http.StatusOK, "KEPT")
	answers(t, s.Send(http.MethodGet, "/health/ready", "", ""), http.StatusOK, "UP")
	for _, page := range []string{"/holdings", "/connect"} {
		answers(t, s.Send(http.MethodGet, browser.home+page, "", "", "Cookie", browser.cookie), http.StatusOK, "")
	}

	d.clear()
	assert.Equal(t, 1, s.trades())
	session(t, unopened)
	answers(t, s.upload(browser, manyTrades.CSV()), http.StatusNoContent, "")
	for _, location := range append(accepted, s.start(council)) {
		s.succeeds(location)
	}
	assert.Equal(t, len(accepted)+1, s.total("options_get_council_decisions"))
}

// upload imports a file through the dashboard.
func (s *site) upload(browser signedIn, content string) gatewaytest.Reply {
	body := "--b\r\nContent-Disposition: form-data; name=\"step\"\r\n\r\nconfirm\r\n" +
		"--b\r\nContent-Disposition: form-data; name=\"files\"; filename=\"f.csv\"\r\n\r\n" + content + "\r\n--b--\r\n"
	return s.Send(http.MethodPost, browser.home+"/import", "", body, "Cookie", browser.cookie, "Origin", s.URL, "HX-Request", "true", "Content-Type", "multipart/form-data; boundary=b")
}

func TestPostgresOnAFullDiskStoresNothingAndRecovers(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	postgres, location := ownPostgres(t)
	require.NoError(t, os.Chown(d.folder, services.Nobody, services.Nobody))
	require.NoError(t, postgres.Execute(fmt.Sprintf("CREATE TABLESPACE small LOCATION '%s'", d.folder)))
	require.NoError(t, postgres.Execute("CREATE DATABASE small TABLESPACE small"))
	small, err := url.Parse(location)
	require.NoError(t, err)
	small.Path = "/small"
	s := newSite(t, small.String())
	s.Import(oneTrade)
	trades := s.File("funds.csv", manyTrades.CSV())

	d.leave(0)
	refuses(t, s.command("import", trades), diskFull)
	assert.Equal(t, 1, s.trades())
	d.clear()
	s.output("import", trades)
	assert.Equal(t, manyRows+1, s.trades())
}

func TestNoCallIsAnsweredWhileTheLogCannotBeWritten(t *testing.T) {
	t.Parallel()
	s, d := newSite(t, testdb.SQLite(t)), newDisk(t)
	log, err := os.Create(d.path("log"))
	require.NoError(t, err)
	defer log.Close()
	address := "127.0.0.1:" + services.FreePort()
	s.Env["AGENT_LISTEN"] = address
	server := s.command("serve")
	server.Stderr = log
	harness.Start(t, server)
	s.front.LeadTo("http://" + address)
	await(t, "the server", func() bool { return s.Send(http.MethodGet, "/health/ready", "", "").Status == http.StatusOK })

	const calls = 50
	d.leave(0)
	// The log's last block has room for the first few.
	answered := 1
	for range calls - 1 {
		reply := s.REST(s.token, holdings, "{}")
		if reply.Status == http.StatusOK {
			answered++
		} else {
			answers(t, reply, http.StatusServiceUnavailable, "AUDIT_UNAVAILABLE")
		}
	}
	d.clear()
	answers(t, s.REST(s.token, holdings, "{}"), http.StatusOK, "")

	text, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	var kept, lost int
	for line := range strings.Lines(string(text)) {
		var entry struct {
			Msg   string
			Count int
		}
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "MCP_TOOL_SUCCEEDED" {
			kept++
		}
		lost += entry.Count
	}
	assert.Positive(t, lost)
	assert.Less(t, answered, calls)
	assert.Equal(t, answered, kept)
}
