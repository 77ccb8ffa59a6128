package keycloak

import (
	"strings"

	"github.com/lestrrat-go/jwx/v2/jwt"
)

// checkAccessToken sees that the realm issued the token for this gateway, and then as checkCurrent does.
func (v *Verifier) checkAccessToken(token jwt.Token) error {
	switch {
	case !v.meets(token, jwt.WithIssuer(v.realm.Issuer)):
		return refuse("the token is from another issuer")
	case !strings.EqualFold(textClaim(token, "typ"), "Bearer"):
		return refuse("the token is not an access token")
	case !v.meets(token, jwt.WithAudience(v.realm.Audience)):
		return refuse("the token is not meant for this gateway; ask for one of its scopes, which add its audience")
	}
	return v.checkCurrent(token)
}

// checkCurrent sees that the token is valid now and names someone.
func (v *Verifier) checkCurrent(token jwt.Token) error {
	unexpired := v.meets(token,
		jwt.WithRequiredClaim(jwt.ExpirationKey),
		jwt.WithValidator(jwt.IsExpirationValid()))
	begun := v.meets(token,
		jwt.WithRequiredClaim(jwt.IssuedAtKey),
		jwt.WithValidator(jwt.IsIssuedAtValid()),
		jwt.WithValidator(jwt.IsNbfValid()),
		jwt.WithAcceptableSkew(clockSkew))
	// jwx counts a time of zero, or a blank subject, as a claim that is present and in order.
	switch {
	case !unexpired || token.Expiration().Unix() == 0:
		return refuse("the token has expired")
	case !begun || token.IssuedAt().Unix() == 0:
		return refuse("the token is not valid yet; check the clocks")
	case token.Subject() == "" || strings.ContainsRune(token.Subject(), 0):
		return refuse("the token has no subject; give the client the basic scope")
	}
	return nil
}

// meets applies only the given rules, so that each refusal can say which rule failed.
func (v *Verifier) meets(token jwt.Token, rules ...jwt.ValidateOption) bool {
	rules = append(rules, jwt.WithResetValidators(true), jwt.WithClock(jwt.ClockFunc(v.clock)))
	return jwt.Validate(token, rules...) == nil
}

// textClaim returns one of Keycloak's own claims, or nothing if it is absent or not text.
func textClaim(token jwt.Token, name string) string {
	claim, _ := token.Get(name)
	text, _ := claim.(string)
	return text
}
