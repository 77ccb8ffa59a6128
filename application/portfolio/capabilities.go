package portfolio

import (
	"agent-gateway/application/registry"
	"agent-gateway/ports"
)

// Capabilities lists what the package offers through the registry.
func Capabilities(books *Books, reports []Report, clock ports.Clock) []registry.Capability {
	return []registry.Capability{
		HoldingsTool(books, clock), TransactionsTool(books), ConnectionsTool(books), ActionsTool(books, clock), ReportTool(reports),
	}
}
