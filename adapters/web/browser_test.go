package web_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/internal/gatewaytest"
)

const trades = `date,type,symbol,isin,asset_class,quantity,price,stt_paid
2024-05-02,BUY,PUMPS,,LISTED_EQUITY,1000,1234.5,yes
2024-05-03,BUY,VALVES,,LISTED_EQUITY,5,100,yes
2024-09-02,SELL,GEARS,,LISTED_EQUITY,4,300,yes
`

// browser is one user's session.
type browser struct {
	*gatewaytest.Server
	cookie *http.Cookie
}

// home is the path that the session's pages are under.
func (b *browser) home() string {
	if b.cookie == nil {
		return ""
	}
	return strings.TrimSuffix(b.cookie.Path, "/")
}

var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func entry(printed string) string { return regexp.MustCompile(`/enter\?key=\w+`).FindString(printed) }

func signedIn(t testing.TB) *browser { return enter(gatewaytest.New(t).Offline().Serve(), "local") }

func enter(s *gatewaytest.Server, user string) *browser {
	b := &browser{Server: s}
	b.follow(entry(s.Run("ui", "--link", "--user", user)))
	return b
}

func (b *browser) follow(link string, headers ...string) {
	reply := b.send(http.MethodGet, link, "", headers...)
	require.Equal(b.T, http.StatusSeeOther, reply.Status, reply.Body)
	cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
	require.NoError(b.T, err)
	b.cookie = cookie
}

func (b *browser) send(method, path, body string, headers ...string) gatewaytest.Reply {
	return b.sendTo(method, b.home()+strings.TrimPrefix(path, b.home()), body, headers...)
}

func (b *browser) sendTo(method, path, body string, headers ...string) gatewaytest.Reply {
	request, err := http.NewRequestWithContext(b.T.Context(), method, b.URL+path, strings.NewReader(body))
	require.NoError(b.T, err)
	if method == http.MethodPost {
		request.Header.Set("Origin", b.URL)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if b.cookie != nil {
		request.AddCookie(b.cookie)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := noRedirects.Do(request)
	require.NoError(b.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(b.T, err)
	return gatewaytest.Reply{Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

func (b *browser) status(path string) int { return b.send(http.MethodGet, path, "").Status }

func (b *browser) page(path string) string {
	b.T.Helper()
	reply := b.send(http.MethodGet, path, "")
	require.Equal(b.T, http.StatusOK, reply.Status, "%s: %s", path, reply.Body)
	return reply.Body
}

func (b *browser) post(path string, fields ...string) gatewaytest.Reply {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return b.send(http.MethodPost, path, form.Encode())
}

// change posts a form that must be accepted.
func (b *browser) change(path string, fields ...string) {
	b.T.Helper()
	reply := b.post(path, fields...)
	require.Equal(b.T, http.StatusSeeOther, reply.Status, reply.Body)
}

func (b *browser) upload(name, content string, fields ...string) gatewaytest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("files", name)
	require.NoError(b.T, err)
	_, _ = io.WriteString(file, content)
	for i := 0; i < len(fields); i += 2 {
		require.NoError(b.T, form.WriteField(fields[i], fields[i+1]))
	}
	require.NoError(b.T, form.Close())
	return b.send(http.MethodPost, "/import", body.String(), "Content-Type", form.FormDataContentType())
}
