package access

import "slices"

// UserID identifies the owner of portfolio data.
type UserID int64

// LocalUser names the user that always exists, and that local commands act as by default.
const LocalUser = "local"

// User is a person with a portfolio, who may own several taxpayers.
type User struct {
	ID   UserID
	Name string
	// Revision changes with every write to this user's data or to the data common to all users,
	// whichever process made it. It is as of the moment that the User was read.
	Revision Revision
}

// Revision names one state of everything that a user's answers depend on.
type Revision struct{ Own, Common int64 }

// Token is what a verified access token says of its bearer.
type Token struct {
	Issuer   string
	Subject  string
	ClientID string
	Scopes   []Scope
}

// Caller is a user acting through a client, for the length of one request.
type Caller struct {
	User     User
	ClientID string
	Scopes   []Scope
}

// Allows reports whether the caller holds the scope.
func (c Caller) Allows(scope Scope) bool { return slices.Contains(c.Scopes, scope) }
