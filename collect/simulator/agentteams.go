package simulator

import "time"

// The days of the demo's story.
var (
	// CampaignDay is when many accounts post one text about agent teams.
	CampaignDay = time.Date(2026, time.August, 12, 0, 0, 0, 0, time.UTC)
	// ReleaseDay is when a release sets everyone talking. From the next day on,
	// there are twice as many posts about agent teams as before.
	ReleaseDay = time.Date(2026, time.September, 1, 0, 0, 0, 0, time.UTC)
)

// AgentTeams is the demo's world: talk about Claude Code's agent teams and
// subagents, and two organizations. Every sentence, share and event is made up.
//
// Agent teams have a story: [CampaignDay], [ReleaseDay], and talk of cost that
// climbs around the release. In both topics a few accounts write much of what is
// posted, and media triples likes.
func AgentTeams(seed uint64) World {
	return World{
		Seed:   seed,
		Topics: []Topic{agentTeamsTopic(), subagentsTopic()},
		Accounts: []Account{
			{Handle: "claudeai", PerDay: 2.2, Themes: productThemes},
			{Handle: "AnthropicAI", PerDay: 1.3, Themes: companyThemes},
		},
	}
}

func agentTeamsTopic() Topic {
	cost := costTheme.at(0.1)
	cost.Moves = []Move{{From: ReleaseDay.AddDate(0, 0, -7), Until: ReleaseDay.AddDate(0, 0, 14), Share: 0.45}}

	topic := demoTopic(`"agent teams" claude -filter:retweets`, "Claude agent teams", 15)
	topic.Spikes = []Spike{{Day: CampaignDay, Times: 7, Cause: Copies}, {Day: ReleaseDay, Times: 8, Cause: Broad}}
	topic.StepAt = ReleaseDay.AddDate(0, 0, 1)
	topic.StepBy = 2
	topic.Themes = []Theme{
		claudeCodeTheme.at(0.55), parallelTheme.at(0.36), cost, reviewTheme.at(0.19), subagentsTheme.at(0.16),
		setupTheme.at(0.12), variableTheme.at(0.05), tmuxTheme.at(0.09), opusTheme.at(0.11), mcpTheme.at(0.06),
		taskListTheme.at(0.13), contextTheme.at(0.08), conflictsTheme.at(0.07),
		Phrase("delegate mode", "en", ReleaseDay, 0.3),
	}
	return topic
}

func subagentsTopic() Topic {
	topic := demoTopic("claude subagents -filter:retweets", "Claude subagents", 120)
	topic.Themes = []Theme{
		claudeCodeTheme.at(0.5), parallelTheme.at(0.2), costTheme.at(0.31), reviewTheme.at(0.24),
		setupTheme.at(0.06), tmuxTheme.at(0.02), opusTheme.at(0.17), mcpTheme.at(0.14),
		teamsTheme.at(0.03), contextTheme.at(0.2), promptTheme.at(0.1),
	}
	return topic
}

// demoTopic is calmer than [Realistic], so that chance does not drown the story.
func demoTopic(query, subject string, perDay float64) Topic {
	return Topic{
		Query:         query,
		Subject:       subject,
		PerDay:        perDay,
		Cycle:         0.5,
		WeekendDip:    0.25,
		MinuteBursts:  0.04,
		Drift:         0.08,
		ProlificShare: 0.2,
		Habits:        true,
		OffTopicShare: 0.03,
		MediaLikes:    3,
	}
}

func (t Theme) at(share float64) Theme {
	t.Share = share
	return t
}
