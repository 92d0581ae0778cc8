package simulator

// Themes that the shipped study has tags for.
var (
	costTheme = Theme{
		Name: "cost", HourSwing: 0.2, HiddenShare: 0.12, DecoyShare: 0.02,
		Wordings: []string{
			"It burned through my tokens before lunch.", "The cost adds up faster than you expect.",
			"Hit my usage limit in forty minutes.", "Great results, but it is expensive.",
			"Token usage roughly tripled for me.", "Worth it if someone else covers the costs.",
			"I ran into the weekly usage limits twice.", "Cheaper models for the grunt work cut the cost in half.",
		},
		Hidden: []string{
			"My wallet is not happy.", "Locked out until Thursday now.", "Finance would like a word with me.",
		},
		Decoys: []string{"Avoid vague prompts at all costs.", "It also rotated an expired auth token for me."},
	}
	reviewTheme = Theme{
		Name: "review", HiddenShare: 0.1, DecoyShare: 0.01,
		Wordings: []string{
			"Code review is where it really shines.", "One writes the tests while another tries to break them.",
			"Debugging with competing hypotheses works well.", "It found a bug that I had chased for days.",
			"I have it review every change before I look.", "The flaky tests are finally green.",
		},
		Hidden: []string{"A second pair of eyes on every diff.", "It tracked down why the build kept falling over."},
		Decoys: []string{"My full review is on the blog.", "It really tests my patience."},
	}
	parallelTheme = Theme{
		Name: "parallel", HiddenShare: 0.1, DecoyShare: 0.005,
		Wordings: []string{
			"Four of them working in parallel is a sight.", "The orchestration is the hard part.",
			"Frontend & backend moved in parallel for once.",
			"One orchestrator hands out the work and the rest get on with it.",
			"It only pays off when the work is truly parallel.", "I mostly orchestrate now and rarely type.",
		},
		Hidden: []string{"Three things got done at once.", "Each takes a slice and off they go."},
		Decoys: []string{"Feels like a parallel universe."},
	}
	subagentsTheme = Theme{Name: "subagents", Wordings: []string{
		"Unlike subagents, they talk to each other.", "For small jobs subagents are still enough.",
		"Not sure when to pick this over a subagent.", "I moved back to sub-agents for research.",
	}}
	teamsTheme = Theme{Name: "agent-teams", Wordings: []string{
		"Agent teams are next on my list.", "Simpler than agent teams, and mostly enough.",
	}}
	setupTheme = Theme{
		Name: "setup", HiddenShare: 0.1,
		Wordings: []string{
			"Setup took two minutes.", "It is still behind an experimental flag.",
			"Enable it in settings.json and restart.",
			"The setup is fiddlier than the docs suggest.",
		},
		Hidden: []string{"Took me a while to find the switch."},
	}
	variableTheme = Theme{Name: "variable", Wordings: []string{
		"Just set CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1.", "You need CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS first.",
		"export CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1",
	}}
	mcpTheme = Theme{Name: "mcp", Wordings: []string{
		"They all share my MCP servers.", "Hooked it up to our database over MCP.", "Too many MCP tools slow it down.",
		"#MCP",
	}}
	opusTheme = Theme{Name: "opus", DecoyShare: 0.003, Wordings: []string{
		"Opus plans and Sonnet does the typing.", "Night and day with Opus.", "I keep Opus for the hard parts.",
	}, Decoys: []string{"This refactor is my magnum opus."}}
	tmuxTheme = Theme{Name: "tmux", Wordings: []string{
		"Watching them in tmux is oddly calming.", "Split panes make it much easier to follow.",
		"Works best in tmux/iTerm2.",
	}}
	claudeCodeTheme = Theme{Name: "claude-code", Wordings: []string{
		"I live in Claude Code these days.", "Claude Code keeps getting better.", "All of it inside Claude Code.",
		"It changed how I use Claude Code.", "Make sure Claude Code is up to date.",
		"This is why I came back to Claude Code.",
	}}
)

// Themes that no tag covers, for phrase mining to find.
var (
	taskListTheme = Theme{Name: "task-list", Wordings: []string{
		"The shared task list keeps everyone honest.", "Everything hangs on the shared task list.",
		"The team lead forgot to update the shared task list.", "My team lead keeps doing the work itself.",
	}}
	contextTheme = Theme{Name: "context-window", Wordings: []string{
		"Each one gets its own context window.", "The context window stays clean.",
		"A fresh context window helps a lot.",
	}}
	conflictsTheme = Theme{Name: "merge-conflicts", Wordings: []string{
		"Expect merge conflicts.", "Git worktrees saved me from merge conflicts.", "The merge conflicts were brutal.",
	}}
	promptTheme = Theme{Name: "system-prompt", Wordings: []string{
		"Give each a short system prompt.", "The system prompt matters more than the model.",
	}}
)

// What the two organizations post about.
var (
	productThemes = []Theme{
		{Name: "claude-code", Share: 0.4, Wordings: []string{
			"Claude Code now starts faster in large repositories.", "Claude Code can pick up where you left off.",
		}},
		{Name: "opus", Share: 0.15, Wordings: []string{
			"Opus is available on more plans.", "See what people have built with Opus.",
		}},
		{Name: "cost", Share: 0.1, Wordings: []string{
			"We have raised usage limits for the holidays.", "You can now see the cost of each session.",
		}},
		{Name: "mcp", Share: 0.09, Wordings: []string{
			"Connect your own tools with MCP.", "The MCP directory has grown again.",
		}},
		{Name: "subagents", Share: 0.06, Wordings: []string{"Subagents can now work in the background."}},
		{Name: "agent-teams", Share: 0.03, Wordings: []string{"Here is a guide to agent teams."}},
	}
	companyThemes = []Theme{
		{Name: "research", Share: 0.5, Wordings: []string{
			"We studied how models explain their own reasoning.", "Our paper looks at how people work alongside AI.",
		}},
		{Name: "opus", Share: 0.14, Wordings: []string{"We have published an evaluation of Opus."}},
		{Name: "claude-code", Share: 0.12, Wordings: []string{"Our engineers describe how they use Claude Code."}},
		{Name: "mcp", Share: 0.04, Wordings: []string{"An update on the MCP specification."}},
	}
)
