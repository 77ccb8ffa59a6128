//go:build e2e && linux

package faults_test

import (
	"bufio"
	"database/sql"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/e2e/harness"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

// readers starts stdio and ui for a user. Each function gives the holdings as one kind of process shows them.
func (s *site) readers(user string) map[string]func() string {
	stdio := s.command("stdio", "--user", user)
	in, err := stdio.StdinPipe()
	require.NoError(s.T, err)
	out, err := stdio.StdoutPipe()
	require.NoError(s.T, err)
	harness.Start(s.T, stdio)
	replies := bufio.NewReader(out)

	ui := harness.Start(s.T, s.command("ui", "--no-browser", "--user", user))
	link := ui.Await(`(http://\S+)\n`)
	browser := session(s.T, link)
	dashboard := &gatewaytest.Server{Gateway: s.Gateway, URL: link[:strings.LastIndex(link, "/")]}

	return map[string]func() string{
		"call": func() string { return s.output("call", holdings, "--user", user) },
		"ui": func() string {
			return dashboard.Send(http.MethodGet, browser.home+"/holdings", "", "", "Cookie", browser.cookie).Body
		},
		"stdio": func() string {
			fmt.Fprintf(in, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":{}}}`+"\n", holdings)
			reply, _ := replies.ReadBytes('\n')
			return string(reply)
		},
	}
}

var pairMember = regexp.MustCompile(`(LOCAL|ASHA)([AB])(\d+)`)

// pairsIn counts the imports that an answer shows. Each bought two securities that are named after the user.
func pairsIn(t *testing.T, user, answer string) int {
	seen, last := map[string]bool{}, 0
	for _, match := range pairMember.FindAllStringSubmatch(answer, -1) {
		assert.Equal(t, strings.ToUpper(user), match[1], "another user's")
		number, _ := strconv.Atoi(match[3])
		seen[match[0]], last = true, max(last, number)
	}
	assert.Len(t, seen, 2*last, "half an import")
	return last
}

func (s *site) importPair(user string, number int) {
	s.output("import", "--user", user, s.File("pair.csv",
		fmt.Sprintf("date,type,account,symbol,quantity,price\n2024-01-02,BUY,a,%sA%d,1,1\n2024-01-02,BUY,b,%[1]sB%[2]d,1,1\n", strings.ToUpper(user), number)))
}

func TestCommandsStdioAndUIShareOneFile(t *testing.T) {
	t.Parallel()
	const imports = 15
	s := newSite(t, testdb.SQLite(t))
	s.Run("user", "add", "asha")
	var all sync.WaitGroup
	for _, user := range []string{"local", "asha"} {
		var committed atomic.Int64
		for kind, read := range s.readers(user) {
			all.Go(func() {
				for floor := 0; floor < imports && !t.Failed(); time.Sleep(5 * time.Millisecond) {
					floor = int(committed.Load())
					answer := read()
					assert.GreaterOrEqual(t, pairsIn(t, user, answer), floor, "%s lacks an import that had finished: %.300s", kind, answer)
				}
			})
		}
		all.Go(func() {
			for number := 1; number <= imports; number++ {
				s.importPair(user, number)
				committed.Add(1)
			}
		})
	}
	all.Wait()
}

func TestALongImportHoldsUpNoReadAndFailsNoWrite(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	s.importPair("local", 1)
	readers := s.readers("local")
	server := s.serve()

	// This is an import as other processes see it, which lasts until the test has done its reading.
	db, err := sql.Open("sqlite", "file:"+s.Env["AGENT_DATABASE_URL"]+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	require.NoError(t, err)
	defer db.Close()
	long, err := db.Begin()
	require.NoError(t, err)
	defer func() { _ = long.Rollback() }()

	var writers sync.WaitGroup
	writers.Go(func() { s.importPair("local", 2) })
	writers.Go(func() { s.output("ui", "--link") })
	// These are more than the server has connections.
	for range 30 {
		writers.Go(func() {
			answers(t, s.Send(http.MethodPost, runsPath, s.token, council, "Idempotency-Key", "k"), http.StatusAccepted, "")
		})
	}
	readers["serve"] = func() string { return s.REST(s.token, holdings, "{}").Body }
	// That is long enough for the job queue and the count of calls to want the lock too.
	for began := time.Now(); time.Since(began) < 6*time.Second; time.Sleep(300 * time.Millisecond) {
		for kind, read := range readers {
			assert.Equal(t, 1, pairsIn(t, "local", read()), kind)
		}
	}
	require.NoError(t, long.Commit())
	writers.Wait()
	for kind, read := range readers {
		assert.Equal(t, 2, pairsIn(t, "local", read()), kind)
	}
	s.succeeds(s.start(council))
	assert.NotContains(t, server.Log.String(), "locked")
}
