package contest

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// withSharingOpposed returns an entrant's fit under a noise, with each choice of what groups share leading only by
// what it has over the opposite choice under any noise. Noise that wanders can take up a difference between groups.
func (s *selection) withSharingOpposed(entrant int, noise string) *registry.Fit {
	own := s.results[noise][entrant]
	if !own.fitted() || own.Fit.Sharing == nil || own.restored {
		return own.Fit
	}
	fit := *own.Fit
	fit.Sharing = slices.Clone(fit.Sharing)
	for _, id := range s.order {
		other := s.of(id)[entrant]
		if s.barred[id] || !other.fitted() || len(other.Fit.Sharing) != len(fit.Sharing) {
			continue
		}
		for i, theirs := range other.Fit.Sharing {
			if ours := &fit.Sharing[i]; theirs.Shared != ours.Shared {
				ours.Lead = min(ours.Lead, max(0, s.bits(other)-s.bits(own)))
			}
		}
	}
	return &fit
}
