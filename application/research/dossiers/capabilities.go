package dossiers

import "agent-gateway/application/registry"

// Capabilities lists what the package offers through the registry.
func Capabilities(a *Author, t *Theses) []registry.Capability {
	return []registry.Capability{dossierTool(t.Shelf), driftTool(t), researchRun(a)}
}
