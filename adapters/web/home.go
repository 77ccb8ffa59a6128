package web

import (
	"strings"

	"agent-gateway/application/users/sessions"
)

// A browser sends a host's cookies to all of its ports, and without TLS any program can answer on one.
// So over http a session's pages are under a home of their own, /s/KEY. The key is half of the session's secret.
// The cookie has the other half, and is sent only under that path, which no other program knows.
const homesPath = "/s/"

func (d *Dashboard) usesHomes() bool { return d.scheme != "https" }

// splitHome cuts /s/KEY/tax into /s/KEY and /tax. A path outside any home is all page.
func splitHome(path string) (home, page string) {
	rest, inHome := strings.CutPrefix(path, homesPath)
	key, page, _ := strings.Cut(rest, "/")
	if !inHome || !sessions.IsHalf(key) {
		return "", path
	}
	return homesPath + key, "/" + page
}

// session returns the secret that the request brings.
func (v *visit) session() string {
	if !v.usesHomes() {
		return v.cookie(sessionCookie)
	}
	return sessions.Join(strings.TrimPrefix(v.home, homesPath), v.cookie(sessionCookie))
}

// keepSession leaves a new session's secret with the browser.
func (v *visit) keepSession(session string) {
	if v.usesHomes() {
		key, rest := sessions.Split(session)
		v.home = homesPath + key
		session = rest
	}
	v.setCookie(sessionCookie, session, sessions.Lifetime)
}

// linkHome makes a page's links and forms lead to the visit's home. Assets are the same for every session.
// Templates escape the quotes in text, so only attributes match.
func (v *visit) linkHome(html string) string {
	pairs := []string{` href="/assets/`, ` href="/assets/`}
	for _, attribute := range []string{"href", "action", "formaction", "hx-get", "hx-post"} {
		start := " " + attribute + `="`
		pairs = append(pairs, start+"/", start+v.home+"/")
	}
	return strings.NewReplacer(pairs...).Replace(html)
}
