package simulator

// AgentTeams is the demo's world: talk about Claude Code's agent teams and
// subagents, and two organizations. Every sentence and share is made up.
func AgentTeams(seed uint64) World {
	return World{
		Seed: seed,
		Topics: []Topic{
			{
				Query: `"agent teams" claude -filter:retweets`, Subject: "Claude agent teams",
				PerDay: 9, Cycle: 0.5, WeekendDip: 0.25, Bursts: true,
				Themes: []Theme{
					claudeCodeTheme.at(0.55), parallelTheme.at(0.36), costTheme.at(0.27), reviewTheme.at(0.19),
					subagentsTheme.at(0.16), setupTheme.at(0.12), variableTheme.at(0.05), tmuxTheme.at(0.09),
					opusTheme.at(0.11), mcpTheme.at(0.06), taskListTheme.at(0.13), contextTheme.at(0.08), conflictsTheme.at(0.07),
				},
			},
			{
				Query: "claude subagents -filter:retweets", Subject: "Claude subagents",
				PerDay: 120, Cycle: 0.45, WeekendDip: 0.3, Bursts: true,
				Themes: []Theme{
					claudeCodeTheme.at(0.5), parallelTheme.at(0.2), costTheme.at(0.31), reviewTheme.at(0.24),
					setupTheme.at(0.06), tmuxTheme.at(0.02), opusTheme.at(0.17), mcpTheme.at(0.14),
					teamsTheme.at(0.03), contextTheme.at(0.2), promptTheme.at(0.1),
				},
			},
		},
		Accounts: []Account{
			{Handle: "claudeai", PerDay: 2.2, Themes: []Theme{
				{Name: "claude-code", Share: 0.4, Wordings: []string{"Claude Code now starts faster in large repositories.", "Claude Code can pick up where you left off."}},
				{Name: "opus", Share: 0.15, Wordings: []string{"Opus is available on more plans.", "See what people have built with Opus."}},
				{Name: "cost", Share: 0.1, Wordings: []string{"We have raised usage limits for the holidays.", "You can now see the cost of each session."}},
				{Name: "mcp", Share: 0.09, Wordings: []string{"Connect your own tools with MCP.", "The MCP directory has grown again."}},
				{Name: "subagents", Share: 0.06, Wordings: []string{"Subagents can now work in the background."}},
				{Name: "agent-teams", Share: 0.03, Wordings: []string{"Here is a guide to agent teams."}},
			}},
			{Handle: "AnthropicAI", PerDay: 1.3, Themes: []Theme{
				{Name: "research", Share: 0.5, Wordings: []string{"We studied how models explain their own reasoning.", "Our paper looks at how people work alongside AI."}},
				{Name: "opus", Share: 0.14, Wordings: []string{"We have published an evaluation of Opus."}},
				{Name: "claude-code", Share: 0.12, Wordings: []string{"Our engineers describe how they use Claude Code."}},
				{Name: "mcp", Share: 0.04, Wordings: []string{"An update on the MCP specification."}},
			}},
		},
	}
}

func (t Theme) at(share float64) Theme {
	t.Share = share
	return t
}
