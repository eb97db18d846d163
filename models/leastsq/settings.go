package leastsq

// This file holds the search's settings. A tolerance is a share of the sum of squares unless it says otherwise.

// What counts as equal, or as nothing.
const (
	// rankTolerance is the share of its length that a column must add to the ones before it to count. It is a
	// few thousand roundings, which is what factorising leaves of a column that adds nothing.
	rankTolerance = 1e-12
	// leastLength is the shortest column that counts. A shorter one has lost digits to underflow.
	leastLength = 1e-280
	// leastPart is the share of a dependent column that another must supply to be named as tied to it.
	leastPart = 1e-6
	// sameMinimum is how close two screened sums of squares are when they come from one local minimum.
	sameMinimum = 1e-5
	// samePolished is the same once they have been refined.
	samePolished = 1e-9
	// sameFlat is the same on ground where a jump passes no row, and only rounding differs.
	sameFlat = 1e-12
	// progress is the gain that makes a minimum a find rather than a better look at the last one.
	progress = 100 * sameMinimum
	// exactWithin is how many times [Survey.Rounding] the search's own rounding error can be.
	exactWithin = 10
	// nearlyExact is the share of Reach below which rounding in the linear solve shows in the residual.
	nearlyExact = 1e-9
	// unresolved is a gain too small for a float64 sum to show.
	unresolved = 1e-16
	// Once a step would gain less than hiddenGain, rounding in the sum can hide it. The derivatives are then the
	// better judge, and a step may seem to lose up to roundingSlack.
	hiddenGain, roundingSlack = 1e-10, 1e-13
)

// How long the search goes on.
const (
	// workLimit, in additions, ends a search after some seconds on a formula so large that every step is slow.
	// The finish may take as much again.
	workLimit = 4e9
	// scalarRows is how many rows of vector arithmetic take as long as the fixed work in one step.
	scalarRows = 100
	// A search gives up after basePatience idle attempts, and patiencePerShape more for each shape parameter.
	basePatience, patiencePerShape = 4, 3
	// One that is of no use so far, and may be brief, gives up after briefPatience, and one more for each pair of features.
	briefPatience = 2
	// crowd is how many features it takes for them to be moved in pairs as well as singly, and for the whole
	// search to be made again, up to mostFreshStarts times.
	crowd, mostFreshStarts = 4, 5
	// mostRenewals bounds the whole search, as a multiple of its patience, however often it makes progress.
	mostRenewals = 8
	// A model that leaves less than nearlyAll of the variance may be the right one, and gets at least
	// leastPersistence while its residuals show structure.
	nearlyAll, leastPersistence = 0.02, 3
	// Neighbouring residuals show structure if their correlation is beyond structureErrors standard errors,
	// which takes leastRowsForStructure to judge.
	structureErrors, leastRowsForStructure = 2, 20
)

// hopeful is how many times the gain that a step promises may yet be had, by a fit that is close to its minimum.
const hopeful = 20

// Which minima are followed up. Each is a multiple of the best sum of squares.
const (
	// finalists is how many are refined, if they are within worthRefining.
	finalists     = 3
	worthRefining = 1.25
	// Bins give nearly the data's own differences in the sum of squares, and a subset only rough ones, so more
	// of a subset's minima are tried again on the finer stand-in.
	doubtOfBins, doubtOfSubset = 1.03, 1.15
	// worthHopping spares hops along a wrong frequency, which they cannot mend.
	worthHopping = 1.1
)

// How far the moves that use no derivative reach, in strides.
const (
	shakeSize     = 0.7  // about as far as the next minimum
	splitSize     = 0.25 // two features that start this far apart still overlap
	simplexSize   = 0.3  // within one basin
	screeningLeap = 0.5
	// leapRows is how many rows of a coarser stand-in a jump may be out by on a finer one.
	leapRows = 8.0
)

// The damping of a step, as a share of the curvature.
const (
	firstDamping  = 1e-3
	polishDamping = 1e-6 // a polish starts close to its end
	leastDamping  = 1e-22
	// leastRetry is the damping that a failed step is raised from, since less would take too many tries to matter.
	leastRetry = 1e-12
	mostTries  = 12
	// Damping falls after a step that gains goodStep of what it promised, and rises after one below poorStep.
	goodStep, poorStep = 0.7, 0.25
)

// screening is the descent from each draw. It needs only to tell one minimum from another.
func (s *search) screening() stopping {
	steps := 20 + 5*len(s.Shape)
	until := stopping{steps: steps, tolerance: 1e-7, enough: sameMinimum / 2, crawl: 1e-3, toBeat: s.bestRSS(), rough: 2}
	if s.crowded() { // neighbours take a while to make room
		until.rough = 6
	}
	return until
}

// following is the few steps that let the other parameters follow one that has been moved.
func following(steps int) stopping { return stopping{steps: steps, tolerance: 1e-7} }

// refining is the descent that puts the finalists in order on the coarse stand-in.
func (s *solver) refining(all *Sample) stopping {
	return stopping{steps: 30 * s.Persistence, tolerance: samePolished, enough: 1e-7, crawl: s.crawl(all)}
}

// choosing is the descent that chooses between them on the fine one.
func (s *solver) choosing(all *Sample) stopping {
	return stopping{steps: 8 * s.Persistence, tolerance: samePolished, enough: s.crawl(all), crawl: s.crawl(all)}
}

// polishing is the descent that gives the last digits. A brisk search settles for six if they come slowly.
func (s *solver) polishing(all *Sample) stopping {
	until := stopping{steps: 25 * s.Persistence, tolerance: 1e-20, crawl: s.crawl(all)}
	if s.Persistence == 1 {
		until.enough = 1e-12
	}
	return until
}

// finishing is the descent on all of very many rows. Every step is dear, so it stops when the next would gain
// a thousandth of a bit, or less if the search is persistent.
func (s *solver) finishing(all *Sample) stopping {
	return stopping{steps: 4 + s.Persistence, tolerance: 0.1 * s.crawl(all), enough: hundredthOfBit(all), crawl: 1e-4}
}

// crawl is the gain that is not worth creeping along a valley for: a hundredth of a bit, and much less for a
// persistent search.
func (s *solver) crawl(all *Sample) float64 {
	persistence := float64(max(1, s.Persistence))
	return hundredthOfBit(all) / (persistence * persistence * persistence)
}

// hundredthOfBit is about that much of a code length, which goes as (n/2)·log RSS.
func hundredthOfBit(all *Sample) float64 { return 0.01 / float64(all.Len()) }
