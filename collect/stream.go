package collect

import (
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
)

// pageLimit is the most pages that a sample read as one chain may take. A timeline has room for short pages.
func pageLimit(sample queries.Sample) int {
	if sample.Kind != queries.Timeline {
		return sample.Pages
	}
	full := fullPages(sample)
	return full + 1 + full/4
}

// fullPages is how many pages a chain needs if each is full.
func fullPages(sample queries.Sample) int {
	if sample.Kind != queries.Timeline {
		return sample.Pages
	}
	return (sample.Posts + queries.PageSize - 1) / queries.PageSize
}

// readStream reads a newest-first, Top or timeline sample as one chain.
func (b *buyer) readStream(outcome *store.Outcome) error {
	sample := outcome.Sample
	c := newChain(sample, sample.Window.From.Unix(), sample.Window.To.Unix())
	outcome.Stop = store.PageLimit
	for place := (store.Place{Sample: sample.Name}); place.Step < pageLimit(sample); place.Step++ {
		got, _, err := b.fetch(c.request(place))
		if err != nil {
			return err
		}
		c.advance(got.Page)
		outcome.ByTime = c.byTime
		if sample.Kind == queries.Timeline && c.posts >= sample.Posts {
			outcome.Stop = store.PostLimit
			break
		}
		if c.stop != "" {
			outcome.Stop = c.stop
			break
		}
	}
	if sample.Kind != queries.Timeline || c.posts > 0 {
		return nil
	}
	// An unknown account's timeline looks like a silent one's. Only the profile tells.
	got, _, err := b.fetch(request{store.Place{Sample: sample.Name}, service.ProfilePath, store.Params{Handle: sample.Query}})
	outcome.Stop = got.account
	return err
}
