package access

// The gateway's own OAuth clients.
const (
	// ProxyClientID is the client as which the stdio bridge signs in.
	ProxyClientID = "agent-gateway-proxy"
	// LinkClientID is the confidential client through which the dashboard links an account.
	LinkClientID = "dashboard-mcp-link"
	// LinkCallbackPath is where, under the public URL, Keycloak returns that client's sign-ins.
	LinkCallbackPath = "/link/callback"
)

const (
	// DashboardClientID names the dashboard in the audit trail. It is no OAuth client.
	DashboardClientID = "dashboard"
	// EntryPath is where, under the public URL, a one-time link leads.
	EntryPath = "/enter"
)
