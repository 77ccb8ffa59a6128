//go:build e2e && linux

package faults_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/acquire"
	"agent-gateway/e2e/services"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

// capped gives a command 1 GB of memory and 20 seconds of a processor, however busy the machine is. Past either, it crashes.
func capped(command *exec.Cmd) *exec.Cmd {
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 1048576 && ulimit -t 20 && exec "$@"`, "sh"}, command.Args...)
	return command
}

// repeated is an endless stream of one byte.
type repeated byte

func (r repeated) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = byte(r)
	}
	return len(into), nil
}

func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func zipped(t *testing.T, parts map[string]io.Reader) string {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.Copy(part, text)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return content.String()
}

func gzipped(t *testing.T, text io.Reader) string {
	var content bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&content, gzip.BestSpeed)
	_, err := io.Copy(packer, text)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return content.String()
}

// pdf has blank pages. Readers rebuild the index that it lacks.
func pdf(pages int) string {
	return "%PDF-1.4\n9999 0 obj<</Type/Catalog/Pages 9998 0 R>>endobj\n" +
		fmt.Sprintf("9998 0 obj<</Type/Pages/Count %d/Kids[%s]>>endobj\n", pages, lines(pages, "%d 0 R ")) +
		lines(pages, "%d 0 obj<</Type/Page/Parent 9998 0 R/MediaBox[0 0 9 9]>>endobj\n") + "trailer<</Root 9999 0 R>>\n%%EOF\n"
}

func TestFilesPastALimitAreRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	const header, row = "date,type,symbol,quantity,price\n", "2024-01-02,BUY,A,1,1\n"
	spaces := func(megabytes int64) io.Reader { return io.LimitReader(repeated(' '), megabytes<<20) }
	aliases := "goals:\n  - &a0 [x,x,x,x,x,x,x,x,x]\n"
	for level := range 20 {
		aliases += fmt.Sprintf("  - &a%d [%s]\n", level+1, strings.Repeat(fmt.Sprintf("*a%d,", level), 9))
	}
	for _, c := range []struct {
		name, content string
		// size pads the file with zeros, which take no room.
		size    int64
		message string
	}{
		{"large.csv", header, 257 << 20, "limit of 256 MB"},
		{"rows.csv", header + strings.Repeat(row, 2_000_001), 0, "2000000 rows"},
		{"columns.csv", header + strings.Repeat("1,", 1025), 0, "1024 columns"},
		{"row.csv", header + `"`, 20 << 20, "limit of 1 MB"},
		{"cell.csv", header + "2024-01-02,BUY," + strings.Repeat("A", 4097) + ",1,1\n", 0, "4096"},
		{"number.csv", header + "2024-01-02,BUY,A,1e999999999,1\n", 0, "row 2, column quantity"},
		{"accounts.csv", "account," + header + lines(1001, "a%d,"+row), 0, "at most 1000 accounts"},
		{"list.csv.gz", gzipped(t, spaces(129)), 0, "limit of 128 MB"},
		{"list.zip", zipped(t, map[string]io.Reader{"list.csv": spaces(129)}), 0, "limit of 128 MB"},
		{"book.xlsx", zipped(t, map[string]io.Reader{"xl/workbook.xml": spaces(20)}), 0, "for a file of its size"},
		{"large.pdf", pdf(1), 33 << 20, "limit of 32 MB"},
		{"long.pdf", pdf(2001), 0, "2000 pages"},
		{"flex.xml", "<FlexQueryResponse>" + strings.Repeat("<a>", 1<<20), 0, "32 levels"},
		{"facts.json", `{"cik":1,"entityName":"A","facts":` + strings.Repeat("[", 1<<20), 0, "facts.json"},
		{"large.yaml", "goals:\n" + strings.Repeat("# note\n", 200_000), 0, "limited to 1 MB"},
		{"many.yaml", "watchlist:\n" + lines(2001, "  - S%d\n"), 0, "at most 2000 plans"},
		{"deep.yaml", "goals:\n  - " + strings.Repeat("[", 500_000), 0, "deep.yaml"},
		{"aliases.yaml", aliases, 0, "aliases.yaml"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := s.File(c.name, c.content)
			require.NoError(t, os.Truncate(path, max(c.size, int64(len(c.content)))))
			refuses(t, capped(s.command("import", path)), c.message)
		})
	}
	export := s.File("export", `{"format":"agent-gateway-export","version":1}`)
	require.NoError(t, os.Truncate(export, 2<<30+1))
	refuses(t, capped(s.command("restore", export)), "limit of 2 GB")
	assert.Zero(t, s.trades())
}

func TestEndlessInputIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	for _, c := range []struct{ command, opening, message string }{
		{"import /dev/stdin", "", "limit of 256 MB"},
		{"stdio", `{"a":"`, "more than 4 MB"},
		{"yahoo-mcp", `{"a":"`, "more than 4 MB"},
		{"restore -", `{"a":"`, "not a file that export wrote"},
		{"restore -", `{"format":"agent-gateway-export","version":1}` + "\n[\"", "nothing was restored"},
	} {
		command := capped(s.command(strings.Fields(c.command)...))
		command.Stdin = io.MultiReader(strings.NewReader(c.opening), repeated('x'))
		refuses(t, command, c.message)
	}
}

func TestRequestsPastALimitAreRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	s.Import(oneTrade)
	s.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "20"
	s.Env["AIP_MCP_TRANSPORT"], s.Env["AIP_MCP_PORT"] = "streamable-http", services.FreePort()
	s.serveBy(capped(s.command("serve")))
	text := func(name string, length int) string { return fmt.Sprintf(`{%q:%q}`, name, strings.Repeat("x", length)) }
	const tools, tooLarge, invalid = "/api/agent/v1/tools/", http.StatusRequestEntityTooLarge, http.StatusBadRequest
	nested, leg := strings.Repeat("[", 30_000)+strings.Repeat("]", 30_000), `{"side":"BUY","kind":"PE","strike":1,"lots":1}`
	for _, c := range []struct {
		path, body string
		status     int
		message    string
	}{
		{"/mcp", text("a", 257<<10), tooLarge, "256 KB"},
		{tools + holdings, text("account", 257<<10), tooLarge, "256 KB"},
		{runsPath, text("capability", 257<<10), tooLarge, "limit"},
		{"/api/v1/research/readiness/A/ensure", text("a", 257<<10), tooLarge, "limit"},
		{tools + holdings, text("account", 65<<10), tooLarge, "64 KB"},
		{tools + holdings, `{"account":` + nested + `}`, invalid, "one JSON object"},
		{"/mcp", `{"params":` + nested + `}`, invalid, "error"},
		{tools + holdings, `{"limit":1001}`, invalid, "from 1 to 1000"},
		{tools + "portfolio_simulate_sale", `{"instrument":"KEPT","quantity":"1e999999999"}`, invalid, "quantity"},
		{"/api/agent/v1/answers", text("question", 2001), tooLarge, "question is over the limit"},
		{runsPath, `{"capability":"options_run_council","arguments":{"underlying":"NIFTY","legs":[` + strings.Repeat(leg+",", 8) + leg + `]}}`, invalid, "8"},
	} {
		answers(t, s.Send(http.MethodPost, c.path, s.token, c.body), c.status, c.message)
	}
	answers(t, s.REST(strings.Repeat("x", 17<<10), holdings, "{}"), http.StatusUnauthorized, "too long")
	answers(t, s.REST(s.token, holdings, "{}", "X-Padding", strings.Repeat("x", 80<<10)), http.StatusRequestHeaderFieldsTooLarge, "")
	internal := &gatewaytest.Server{Gateway: s.Gateway, URL: "http://127.0.0.1:" + s.Env["AIP_MCP_PORT"]}
	answers(t, internal.Send(http.MethodPost, acquire.Path, "", text("a", 257<<10), "X-AIP-Service-Identity", "research-engine"), invalid, "AIP_MCP_MAX_REQUEST_BODY_BYTES")

	browser := session(t, s.Run("ui", "--link"))
	answers(t, s.Send(http.MethodPost, browser.home+"/plans/edit", "", "a="+strings.Repeat("x", 65<<10), "Cookie", browser.cookie, "Origin", s.URL,
		"Content-Type", "application/x-www-form-urlencoded"), tooLarge, "64 KB")
	answers(t, s.upload(browser, strings.Repeat("x", 256<<20)), tooLarge, "256 MB")

	for tries := 0; s.REST(s.token, holdings, "{}").Status != http.StatusTooManyRequests; tries++ {
		require.Less(t, tries, 5000, "the rate is not limited")
	}
	answers(t, s.Send(http.MethodGet, "/health/ready", "", ""), http.StatusOK, "UP")
}

func TestOneMoreThanAUserMayKeepIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	mapping := func(n int) []string {
		return []string{"mappings", "save", fmt.Sprint("broker", n), s.File("f.csv", fmt.Sprintf("Day%d,Side,Scrip,Qty,Rate\n2024-01-02,BUY,A,1,1\n", n)),
			fmt.Sprint("--date=Day", n), "--type=Side", "--symbol=Scrip", "--quantity=Qty", "--price=Rate"}
	}
	for n := range 100 {
		s.Run(mapping(n)...)
	}
	refuses(t, capped(s.command(mapping(100)...)), "at most 100 mappings")

	s.Run("instrument", "add", "NSE:ACME")
	thesis := []string{"thesis", "add", "ACME"}
	for _, measure := range []string{"ROE", "ROCE", "pledge", "net margin", "operating margin", "revenue growth", "promoter holding"} {
		thesis = append(thesis, measure+" stays above 1%", measure+" stays under 90%")
	}
	refuses(t, capped(s.command(thesis...)), "at most 12 claims")
	refuses(t, capped(s.command("thesis", "add", "ACME", "--why", strings.Repeat("x", 100_000))), "words are at most")
}
