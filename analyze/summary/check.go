package summary

import (
	"errors"
	"slices"
	"strings"
)

// mostPosts is far past any day's volume, and keeps sums and intervals finite.
const mostPosts = 1e12

// check finds the edits that would keep a page from being drawn. It quotes nothing, since anyone may have written it.
func (s *Summary) check() error {
	for _, name := range s.Method.Searches {
		if s.Searches[name] == nil {
			return errors.New("its method lists a search that has no figures")
		}
	}
	for _, handle := range s.Method.Organizations {
		if s.Organizations[handle] == nil {
			return errors.New("its method lists an organization that has no figures")
		}
	}
	for name, search := range s.Searches {
		// Charts are named after searches.
		if search == nil || strings.ContainsAny(name, `/\`) || search.Latest != nil && slices.ContainsFunc(search.Latest.Days, Day.impossible) {
			return errors.New("a search has a name or a day's volume that no run gives")
		}
	}
	return nil
}

func (d Day) impossible() bool {
	return d.Posts != nil && (*d.Posts < 0 || *d.Posts > mostPosts || d.Seen < 0 || d.Seen > 0 && *d.Posts == 0)
}
