//go:build e2e

package harness

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

// Person fills in Keycloak's pages as its user would.
type Person struct {
	Name, Password string
	// Transport is the default one when nil.
	Transport http.RoundTripper
	// Declines makes them refuse their consent.
	Declines bool
	// Pages is the text of every page that they have seen.
	Pages []string
}

// Enrolled returns the person for whom `user add --keycloak` printed this.
func Enrolled(t testing.TB, printed string) *Person {
	t.Helper()
	found := regexp.MustCompile(`(\S+) can sign in now. Temporary password: (\S+)`).FindStringSubmatch(printed)
	require.NotNil(t, found, printed)
	return &Person{Name: found[1], Password: found[2]}
}

// SignIn opens the link in a new browser and submits each form. It returns the first address outside the realm,
// which it does not visit, or nil if Keycloak ends on a page of its own.
func (p *Person) SignIn(t testing.TB, link string) *url.URL {
	t.Helper()
	cookies, _ := cookiejar.New(nil)
	browser := &http.Client{Transport: p.Transport, Jar: cookies, Timeout: Patience,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if next.URL.Host != via[0].URL.Host || !strings.HasPrefix(next.URL.Path, "/realms/") {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	response, err := browser.Get(link)
	for range 6 {
		require.NoError(t, err)
		page, unreadable := html.Parse(response.Body)
		response.Body.Close()
		require.NoError(t, unreadable)
		if callback, err := response.Location(); err == nil {
			return callback
		}
		action, fields := p.fillIn(page)
		if action == "" {
			return nil
		}
		target, unparsed := response.Request.URL.Parse(action)
		require.NoError(t, unparsed)
		response, err = browser.PostForm(target.String(), fields) //nolint:bodyclose // closed on the next turn
	}
	t.Fatalf("the sign-in goes round in circles: %q", p.Pages)
	return nil
}

func (p *Person) fillIn(page *html.Node) (action string, fields url.Values) {
	fields = url.Values{}
	var words []string
	for node := range page.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "script" {
			words = append(words, strings.Fields(node.Data)...)
		}
		attributes := map[string]string{}
		for _, attribute := range node.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		name := attributes["name"]
		switch {
		case node.Data == "form":
			action = attributes["action"]
		case name == "username":
			fields.Set(name, p.Name)
		case name == "password":
			fields.Set(name, p.Password)
		case name == "password-new", name == "password-confirm":
			p.Password = "a password of their own"
			fields.Set(name, p.Password)
		case name == "accept" && !p.Declines, name == "cancel" && p.Declines, attributes["type"] == "hidden":
			fields.Set(name, attributes["value"])
		}
	}
	p.Pages = append(p.Pages, strings.Join(words, " "))
	return action, fields
}
