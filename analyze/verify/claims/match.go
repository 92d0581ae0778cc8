package claims

import (
	"slices"

	"xstudy/queries/calendar"
)

// restsOn reports whether a claim gives a fact's value, and its words can mean that fact.
func (c *claim) restsOn(f fact) bool {
	return c.rounds(f.value) && c.hasUnitOf(f) && c.hasCuesOf(f) && c.namesSearchOf(f) && c.namesTopicOf(f) &&
		c.namesMeasureOf(f) && c.namesTimeOf(f)
}

func (c *claim) hasUnitOf(f fact) bool {
	if c.unit != plain || f.unit == plain {
		return c.unit == f.unit
	}
	// A ratio needs no sign in a range or with decimals, nor does a share or a price that is given to hundredths.
	return f.unit == multiple && (c.inRange || c.step < 1) || c.step < 0.011
}

func (c *claim) hasCuesOf(f fact) bool {
	clause := cuesOf(c.reach[0])
	cues := c.cues
	if c.sign != 0 {
		cues |= moved
	}
	switch {
	case f.isBound && !c.inRange && clause&bounded == 0:
		return false
	case f.direction == rose && (c.sign < 0 || c.sign == 0 && clause&(rose|fell) == fell):
		return false
	case f.direction == fell && (c.sign > 0 || c.sign == 0 && clause&(rose|fell) == rose):
		return false
	case f.isChange && cues&changed == 0 && len(c.dates) == 0:
		return false
	}
	return cues&f.needs == f.needs
}

func (c *claim) namesSearchOf(f fact) bool {
	if f.search == "" {
		return true
	}
	named, level := c.reach.nearest(func(m mention) bool { return m.search != "" })
	if slices.ContainsFunc(named, func(m mention) bool { return m.search == f.search || m.search == f.otherSearch }) {
		return true
	}
	if level < len(c.reach) {
		return false
	}
	// No search is named for certain. A name that a tag shares stands for the one or for the other.
	asTag, _ := c.reach.nearest(func(m mention) bool { return m.ambiguous && m.topic == f.topic && m.search == "" })
	return len(asTag) > 0 || !slices.ContainsFunc(named, func(m mention) bool { return m.ambiguous })
}

func (c *claim) namesTopicOf(f fact) bool {
	isTag := func(m mention) bool { return m.topic.sort == tagTopic }
	isOfFact := func(m mention) bool { return m.topic == f.topic }
	tags, level := c.reach.nearest(isTag)
	switch f.topic.sort {
	case wholeSearch:
		// A count may be what a tag's posts are among. A share or a multiple in a clause about a tag is the tag's.
		return f.unit != fraction && f.unit != multiple || f.search == "" || level > 0
	case tagTopic:
		return slices.ContainsFunc(tags, isOfFact)
	default:
		topics, _ := c.reach.nearest(func(m mention) bool { return isTag(m) || m.topic.sort == f.topic.sort })
		return slices.ContainsFunc(topics, isOfFact)
	}
}

// namesMeasureOf holds a plain number to what it counts. With no word for that, it counts posts.
func (c *claim) namesMeasureOf(f fact) bool {
	if f.measure == 0 {
		return true
	}
	// "In 28 days" and "last week" stand beside figures of every sort.
	const times = days | weeks | things
	named, _ := c.reach.nearest(func(m mention) bool { return m.cue&measures&^times != 0 || m.cue&f.measure != 0 })
	if len(named) == 0 {
		return f.measure&posts != 0
	}
	return cuesOf(named)&f.measure != 0
}

// namesTimeOf holds a day's, a week's or a month's figure to its dates.
func (c *claim) namesTimeOf(f fact) bool {
	if f.window == (calendar.Window{}) || f.recency != 0 && c.cues&f.recency == f.recency {
		return true
	}
	const longestWeek = 7
	return slices.ContainsFunc(c.dates, func(d dateSpan) bool {
		first := d.first.within(f.window)
		last := d.last.within(f.window)
		switch {
		case f.window.Days() > longestWeek:
			return d.first.day == 0 && (first || last) || d.long() && first && last
		case d.first.day == 0:
			return false
		}
		// The weeks at the ends of a longer range are meant only by a sentence on how things changed over it.
		return (first || last) && (!d.long() || c.cues&changed != 0)
	})
}
