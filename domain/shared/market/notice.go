package market

import "agent-gateway/domain/shared/corporate"

// Terms returns the actions that the notice announces.
func (n Notice) Terms() []corporate.Terms {
	if n.List == Yahoo {
		return []corporate.Terms{{Kind: corporate.KindRecount}}
	}
	return corporate.ParsePurpose(n.Purpose)
}

// Publisher names the notice's source for people.
func (n Notice) Publisher() string {
	if n.List == Yahoo {
		return "Yahoo Finance"
	}
	return NSE
}
