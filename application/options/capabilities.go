package options

import "agent-gateway/application/registry"

// Capabilities lists what the package offers through the registry.
func Capabilities(c *Council) []registry.Capability {
	return []registry.Capability{
		positionsTool(c.Desk), performanceTool(c.Desk), activityTool(c.Desk), decisionsTool(c), tracesTool(c),
		battleTool(c), councilRun(c),
	}
}
