package access

// The gateway's own OAuth clients.
const (
	// ProxyClientID is the client as which the stdio bridge signs in.
	ProxyClientID = "agent-gateway-proxy"
	// LinkClientID is the confidential client through which the dashboard links an account.
	LinkClientID = "dashboard-mcp-link"
)

// DashboardClientID names the dashboard in the audit trail. It is no OAuth client.
const DashboardClientID = "dashboard"
