package bootstrap_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/testdb"
)

var soakFor = flag.Duration("soak", 2*time.Second, "how long the mixed load lasts on each database")

// crowd is users who call every tool while their ledgers change.
type crowd struct {
	*gatewaytest.Server
	tokens        []string
	calls         [][2]string
	reads, writes atomic.Int64
}

func gather(t *testing.T, location string) *crowd {
	g := gatewaytest.On(t, location).Offline().Research(time.Now())
	g.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "0"
	c := &crowd{Server: g.Serve()}
	for i := range 4 {
		user := fmt.Sprint("user", i)
		g.Run("user", "add", user)
		trader := ledgertest.Trader{Seed: uint64(i), Trades: 500 << i, From: calendar.MustDate("2022-04-01"), To: calendar.MustDate("2026-03-31")}
		for name, text := range trader.Files() {
			g.Run("import", "--user", user, g.File(name, strings.ReplaceAll(text, "demat-", "demat-"+user+"-")))
		}
		g.Import("date,type,symbol,quantity,price\n2024-01-02,BUY,TAPTISOFT,5,100\n2024-01-03,PRICE,TAPTISOFT,,110\n", "--user", user)
		c.tokens = append(c.tokens, c.Token(user))
	}
	for _, tool := range listTools(c.Server, c.tokens[0]) {
		for _, arguments := range calls(tool) {
			c.calls = append(c.calls, [2]string{tool.Name, arguments})
		}
	}
	return c
}

func (c *crowd) read(random *rand.Rand) {
	user, call := random.IntN(len(c.tokens)), c.calls[random.IntN(len(c.calls))]
	reply := []func(string, string, string, ...string) gatewaytest.Reply{c.MCP, c.REST}[random.IntN(2)](c.tokens[user], call[0], call[1])
	assert.Equal(c.T, http.StatusOK, reply.Status, call, reply.Body)
	assert.NotContains(c.T, reply.Body, `"isError":true`, call)
	assert.Equal(c.T, strings.Count(reply.Body, "demat-user"), strings.Count(reply.Body, fmt.Sprint("demat-user", user)), "another user's account")
	c.reads.Add(1)
}

func (c *crowd) write(random *rand.Rand, file string) {
	user := fmt.Sprint("user", random.IntN(len(c.tokens)))
	_, undo, _ := strings.Cut(c.Run("import", "--user", user, file), "imports undo ")
	c.Run("imports", "undo", "--user", user, strings.Fields(undo)[0])
	if c.checkLog(); c.writes.Add(1)%10 == 1 {
		c.research(c.tokens[random.IntN(len(c.tokens))])
	}
}

func (c *crowd) research(token string) {
	var run struct{ ID, Status string }
	reply := c.Send(http.MethodPost, "/api/agent/v1/runs", token, `{"capability":"portfolio_start_ai_research","arguments":{"instrument":"TAPTISOFT"}}`)
	for assert.NoError(c.T, json.Unmarshal([]byte(reply.Body), &run), reply.Body) && (run.Status == "QUEUED" || run.Status == "RUNNING") {
		time.Sleep(50 * time.Millisecond)
		reply = c.Send(http.MethodGet, "/api/agent/v1/runs/"+run.ID, token, "")
	}
	assert.Equal(c.T, "SUCCEEDED", run.Status, reply.Body)
}

// checkLog also empties it, since it is in the test's memory.
func (c *crowd) checkLog() {
	for line := range strings.Lines(c.Log.Drain()) {
		assert.NotContains(c.T, line, `"level":"ERROR"`)
	}
}

// load runs for a while, and returns what the process holds once it is quiet and its caches are full.
func (c *crowd) load(while time.Duration) (heap uint64, goroutines int) {
	ctx, stop := context.WithTimeout(c.T.Context(), while)
	defer stop()
	file := c.File("more.csv", "date,type,symbol,quantity,price\n2025-01-02,BUY,MORE,1,1\n")
	var callers sync.WaitGroup
	for caller := range uint64(8) {
		callers.Go(func() {
			for random := rand.New(rand.NewPCG(caller, uint64(while))); ctx.Err() == nil && !c.T.Failed(); {
				if caller > 0 {
					c.read(random)
					continue
				}
				c.write(random, file)
				time.Sleep(200 * time.Millisecond)
			}
		})
	}
	callers.Wait()
	for _, token := range c.tokens {
		for _, call := range c.calls {
			c.MCP(token, call[0], call[1])
		}
	}
	http.DefaultClient.CloseIdleConnections()
	time.Sleep(min(while/4, 5*time.Second))
	c.checkLog()
	return liveHeap(), runtime.NumGoroutine()
}

func TestMixedLoadGivesNoErrorAndLeavesNothingBehind(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		c := gather(t, location)
		heapBefore, goroutinesBefore := c.load(*soakFor / 5)
		heap, goroutines := c.load(*soakFor * 4 / 5)
		t.Logf("%d calls and %d imports undone; heap %d to %d MB; goroutines %d to %d",
			c.reads.Load(), c.writes.Load(), heapBefore>>20, heap>>20, goroutinesBefore, goroutines)
		require.Positive(t, c.reads.Load()*c.writes.Load())
		assert.Less(t, heap, heapBefore*5/4+4<<20)
		assert.Less(t, goroutines, goroutinesBefore+20)
	})
}
