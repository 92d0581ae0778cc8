package rules

import (
	"xstudy/analyze/disclose"
	"xstudy/analyze/summary"
	"xstudy/queries"
)

// Tags gives a study's keyword lists as reports may show them.
func Tags(key string, study *queries.Study, mask *disclose.Mask) []summary.Tag {
	maskAll := func(texts []string) []string {
		var masked []string
		for _, text := range texts {
			masked = append(masked, mask.Text(text))
		}
		return masked
	}
	tags := []summary.Tag{}
	for _, tag := range study.Tags {
		tags = append(tags, summary.Tag{
			Name:        tag.Name,
			Label:       mask.Text(tag.Label),
			Language:    tag.Language,
			Group:       mask.Text(tag.Group),
			Keywords:    maskAll(tag.Keywords),
			Except:      maskAll(tag.Except),
			Fingerprint: New(key, study, mask).Tag(tag),
		})
	}
	return tags
}

// Events gives a study's events as reports may show them.
func Events(study *queries.Study, mask *disclose.Mask) []summary.Event {
	var events []summary.Event
	for _, event := range study.Events {
		events = append(events, summary.Event{Date: event.Date, Label: mask.Text(event.Label)})
	}
	return events
}
