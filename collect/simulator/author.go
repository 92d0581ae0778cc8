package simulator

const (
	// loyalty is the chance that an author with habits follows them on a theme.
	loyalty = 0.6
	// popularAbove is the standard score that a fifth of authors pass.
	popularAbove = 0.87
	// spikeAuthors is how many accounts make a FewAccounts spike.
	spikeAuthors = 3
	// firstSpikeAuthor keeps them apart from the authors of other posts.
	firstSpikeAuthor = firstPrivateID + 900_000_000
)

// author is a private account, as one topic knows it.
type author struct {
	id                uint64
	prolific, popular bool
	// popularity multiplies the likes of the author's posts.
	popularity float64
}

// authorOf chooses a post's author by a number u in [0, 1). The regulars have
// the lowest ids, and within a pool a lower id posts more.
func (s *stream) authorOf(id uint64, u float64) author {
	regulars := uint64(0)
	if s.topic.ProlificShare > 0 {
		regulars = max(5, uint64(0.55*s.topic.PerDay))
	}
	firstOccasional := firstPrivateID + 1 + regulars
	by := author{popularity: 1}
	switch {
	case causeOf(id) == FewAccounts:
		day := uint64(millisOf(id) / dayMillis)
		by.id = firstSpikeAuthor + day*spikeAuthors + uint64(u*spikeAuthors)
	case s.seedOf(id, forAuthor).unit() < s.topic.ProlificShare:
		by.id = firstPrivateID + 1 + uint64(u*u*float64(regulars))
		by.prolific = true
	case s.topic.Authors > 0:
		by.id = firstOccasional + uint64(u*float64(s.topic.Authors))
	default:
		by.id = firstOccasional + uint64(u*u*100*(s.topic.PerDay+40))
	}
	if !s.topic.Habits {
		return by
	}
	d := s.authorSeed(by.id).dice()
	score := d.normal()
	if by.prolific {
		score++
	}
	by.popular = score > popularAbove
	by.popularity = 3.5 * exp(score)
	return by
}

func (s *stream) authorSeed(authorID uint64) seed { return s.seed.with(forAuthor).with(authorID) }

// language chooses a post's language by a number u in [0, 1), unless the topic
// or the author's habit settles it.
func (s *stream) language(authorID uint64, u float64) string {
	if s.topic.Language != "" {
		return s.topic.Language
	}
	if s.topic.Habits {
		u = s.authorSeed(authorID).with(forText).unit()
	}
	switch {
	case u < 0.70:
		return "en"
	case u < 0.83:
		return "ja"
	case u < 0.90:
		return "es"
	case u < 0.96:
		return "zh"
	}
	return "und"
}
