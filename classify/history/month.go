package history

import (
	"context"
	"encoding/json/v2"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// updateMonth chooses a month's readings again, and rebuilds its table if that would change it.
func (u *updater) updateMonth(ctx context.Context, first calendar.Day, inputs string) (*month, error) {
	old, err := load[content](u.folder, contentFile(first))
	if err != nil {
		old = &content{}
	}
	u.damaged = false
	c, err := u.choose(ctx, first, old)
	if err != nil {
		return nil, err
	}
	m := u.old.Months[first]
	if m == nil || m.Files != monthStamp(u.folder, first) {
		m = &month{}
	}
	m.Inputs = inputs
	if u.damaged {
		m.Inputs = "" // so that the next update tries the damaged pages again
	}
	sameBatch := func(a, b *batch) bool { return a.Reading == b.Reading && a.Part.Dir == b.Part.Dir }
	return m, u.write(first, m, c, slices.EqualFunc(old.Batches, c.Batches, sameBatch))
}

// write brings a month's entry and files into line with its content. cached says that the cache has the same batches.
func (u *updater) write(first calendar.Day, m *month, c *content, cached bool) error {
	sources := c.sources(calendar.Window{})
	fingerprint, err := u.fingerprint(c, sources)
	if err != nil {
		return err
	}
	var files errgroup.Group
	if fingerprint != m.Fingerprint || !cached {
		files.Go(func() error { return save(u.folder, contentFile(first), c) })
	}
	if fingerprint != m.Fingerprint {
		*m = month{Inputs: m.Inputs, Fingerprint: fingerprint, Links: digestOf(c.Links)}
		files.Go(func() error { return u.writeTable(first, m, c, sources) })
	}
	err = files.Wait()
	m.Files = monthStamp(u.folder, first)
	if len(m.Days) == 0 {
		m.Files = "" // A month without a reading keeps no files.
	}
	return err
}

// fingerprint identifies all that a month's table is made from.
func (u *updater) fingerprint(c *content, sources []classify.Source) (string, error) {
	listing, err := json.Marshal(c.Days)
	listing = fmt.Appendf(listing, "%#v %q %q %q %s",
		u.requests, u.study.TagNames(), u.study.ExcludeAuthors, u.study.ExcludeTags, digestOf(c.Links))
	for i, b := range c.Batches {
		listing = fmt.Appendln(listing, b.Search, b.Scan.Key, b.Dates, len(sources[i].Sightings))
	}
	return store.Digest(listing), err
}

func (u *updater) writeTable(first calendar.Day, m *month, c *content, sources []classify.Source) error {
	assembly := classify.Assembly{
		Study: u.study, Requests: u.requests, Sources: sources, Accounts: c.Links, Keyed: true,
	}
	for search, request := range u.requests {
		assembly.Samples = append(assembly.Samples, table.Sample{Name: request.Name, Days: withMissing(c.Days[search])})
	}
	t := assembly.Build().Table
	m.Rows = len(t.Rows)
	m.Days = map[string][]table.Day{}
	for search, sample := range t.Samples {
		m.Members = append(m.Members, len(sample.Members))
		if len(sample.Days) > 0 {
			m.Days[u.study.Searches[search].Name] = sample.Days
		}
	}
	for _, b := range c.Batches {
		m.Names = m.Names.Merge(b.Scan.Names)
	}
	accounts := accountsIn(sources)
	m.Unlinked = slices.ContainsFunc(accounts, unlinked)
	if err := save(u.folder, accountsFile(first), &accounts); err != nil {
		return err
	}
	t.Origin.Format = store.Format
	t.Origin.Version = store.Version
	t.Origin.Pages = m.Fingerprint
	return u.folder.write(tableFile(first), t.Write)
}
