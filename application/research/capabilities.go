package research

import "agent-gateway/application/registry"

// Capabilities lists what the package offers through the registry.
func Capabilities(library *Library) []registry.Capability {
	return []registry.Capability{readinessTool(library), factsTool(library), analysisTool(library)}
}
