package web

import (
	"crypto/rand"
	"net/http"
	"strings"
	"time"

	"agent-gateway/application/users/sessions"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const (
	sessionCookie   = "gateway-session"
	attemptCookie   = "gateway-attempt"
	attemptLifetime = 10 * time.Minute
	// toSignIn is an attempt's purpose, where one to link has the digest of the session that began it.
	toSignIn = "signin"
)

// cookieName has the port, because cookies do not tell ports apart and the demo may run beside ui.
func (d *Dashboard) cookieName(name string) string {
	if at := strings.LastIndexByte(d.host, ':'); at > strings.LastIndexByte(d.host, ']') {
		name += "-" + d.host[at+1:]
	}
	if d.scheme == "https" {
		return "__Host-" + name
	}
	return name
}

func (v *visit) cookie(name string) string {
	if cookie, err := v.r.Cookie(v.cookieName(name)); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie is Lax, since Keycloak's redirect back must carry it.
func (v *visit) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: v.cookieName(name), Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: v.scheme == "https", SameSite: http.SameSiteLaxMode,
	})
}

func (v *visit) dropCookie(name string) { v.setCookie(name, "", -time.Second) }

func (v *visit) admit(session string, err error) error {
	if err == nil {
		v.setCookie(sessionCookie, session, sessions.Lifetime)
		http.Redirect(v.w, v.r, "/", http.StatusSeeOther)
	}
	return err
}

func enter(v *visit) error { return v.admit(v.Sessions.Enter(v.ctx, v.query.Get("key"))) }

func signOut(v *visit) error {
	if err := v.Sessions.End(v.ctx, v.cookie(sessionCookie)); err != nil {
		return err
	}
	v.dropCookie(sessionCookie)
	return v.done("", "/")
}

var errNoRealm = fault.New(fault.NotFound, "Signing in through Keycloak is not set up on this gateway.")

// beginAttempt leaves the secrets with the browser, so that any replica can finish what another began.
func (v *visit) beginAttempt(purpose, broker string) string {
	attempt := ports.SignInAttempt{State: rand.Text(), Nonce: rand.Text(), Verifier: rand.Text() + rand.Text()}
	v.setCookie(attemptCookie, strings.Join([]string{purpose, attempt.State, attempt.Nonce, attempt.Verifier}, "."),
		attemptLifetime)
	return v.Realm.Address(attempt, broker)
}

func beginSignIn(v *visit) error {
	if v.Realm == nil {
		return errNoRealm
	}
	http.Redirect(v.w, v.r, v.beginAttempt(toSignIn, ""), http.StatusSeeOther)
	return nil
}

// beginLink has the script navigate, because the content security policy lets no form lead to another site.
func beginLink(v *visit) error {
	if v.Realm == nil {
		return errNoRealm
	}
	v.w.Header().Set("HX-Redirect", v.beginAttempt(sessions.Digest(v.cookie(sessionCookie)), v.Broker))
	return nil
}

func returnFromRealm(v *visit) (err error) {
	if v.Realm == nil {
		return errNoRealm
	}
	held := strings.Split(v.cookie(attemptCookie), ".")
	if len(held) != 4 || held[1] == "" || held[1] != v.query.Get("state") {
		return fault.New(fault.Invalid,
			"This sign-in did not begin in this browser, or took more than ten minutes. Start again.")
	}
	v.dropCookie(attemptCookie)
	purpose := held[0]
	session := v.cookie(sessionCookie)
	if purpose != toSignIn {
		if v.caller, err = v.Sessions.Caller(v.ctx, session); err != nil {
			return err
		}
		if purpose != sessions.Digest(session) {
			return fault.New(fault.Forbidden, "Another session began this link. Start again.")
		}
	}
	if !v.query.Has("code") {
		return fault.New(fault.Forbidden, "The sign-in was cancelled or refused.")
	}
	person, err := v.Realm.Redeem(v.ctx, v.query.Get("code"), ports.SignInAttempt{
		State:    held[1],
		Nonce:    held[2],
		Verifier: held[3],
	})
	if err != nil {
		return err
	}
	if purpose == toSignIn {
		return v.admit(v.Sessions.SignIn(v.ctx, person.Subject))
	}
	if err := v.Sessions.Link(v.ctx, v.caller.User.ID, person, v.Broker); err != nil {
		return err
	}
	return v.done("", "/connect")
}
