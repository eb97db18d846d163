package contest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/rowset"
)

// Most classes are hopeless under any noise. One that nobody named is given a cutoff, so that its descent can stop
// early, and on very many rows it must first keep up on a sample.

// farBits is how far behind a curve must be to count for nothing under any code. It is twice [AllowedBits].
const farBits = 2 * AllowedBits

// leader finds the shortest result under a noise that is not a benchmark's. It is empty if there is none.
func (s *selection) leader(noise string) (leader result) {
	for i, r := range s.results[noise] {
		if !s.entrants[i].benchmark && s.bits(r) < s.bits(leader) {
			leader = r
		}
	}
	return leader
}

// merit is −Inf for a result that is no scored curve.
func (s *selection) merit(r result) float64 {
	if math.IsInf(s.bits(r), 1) || r.Fit.Summary.Curve == nil {
		return math.Inf(-1)
	}
	return cutoff.Merit(s.data, r.Fit, r.Scores[s.judge])
}

// wanted is the cutoff below which a fit is far behind the leader under a noise. Its parameters are taken to cost somewhat
// less than the leader's, the first of which may be dear for carrying a large mean.
func (s *selection) wanted(noise string) cutoff.Cutoff {
	behind := float64(farBits)
	if noise == registry.ConstantNoise {
		behind += s.overclaim()
	}
	leader := s.leader(noise)
	wanted := cutoff.Cutoff{Merit: s.merit(leader) - behind*math.Ln2}
	if wanted.Merit > math.Inf(-1) && s.data.Groups == nil {
		const more = 2
		wanted.Each = leader.Scores[s.judge].Parameters * math.Ln2 / float64(leader.Fit.Summary.Curve.P+more)
	}
	return wanted
}

// settled reports whether a leader has left nothing to find. A large curve leaves only noise whatever the law is, and
// the law would be far shorter.
func (s *selection) settled(leader result) bool {
	const mostParameters = 6
	return s.leavesNoise(leader) && (s.data.Groups != nil || leader.Fit.Summary.Curve.P <= mostParameters)
}

// leavesNoise reports whether neighbouring residuals of a curve are as unlike as those of independent noise. They are
// not whitened, since correlated noise can stand in for a curve that is still to be found. It goes by their signs, which
// need no weights and which no outlier can drown. Least squares can find only what shows in their sizes, so there
// either will do.
func (s *selection) leavesNoise(r result) bool {
	const standardErrors, slight = 2, 0.05
	if math.IsInf(s.merit(r), -1) || len(s.data.Predictors()) != 1 || r.Fit.Curve == nil {
		return false
	}
	ordered, _ := s.data.InOrder()
	z := r.Fit.Values(ordered.X)
	floats.SubTo(z, ordered.Y, z)
	unlike := func() bool {
		chance := max(slight, standardErrors/math.Sqrt(float64(len(z))))
		rho := stat.Correlation(z[1:], z[:len(z)-1], nil)
		return -2*chance < rho && rho < chance // fitting makes it somewhat negative, and a fast wave makes it far more so
	}
	if r.Fit.Scatter == nil && ordered.Sigma == nil && unlike() {
		return true
	}
	for i, residual := range z {
		z[i] = float64(cmp.Compare(residual, 0))
	}
	return unlike()
}

// plainGap is the bits by which one class is likelier than another by least squares, or NaN if that is not known.
func (s *selection) plainGap(a, b string) float64 {
	return s.gap(s.find(a, registry.ConstantNoise), s.find(b, registry.ConstantNoise))
}

// unlessHopeless is likelier, with no second attempt if the first is hopeless and the leader has left nothing to find.
func (s *selection) unlessHopeless(first, second attempt) attempt {
	return func(ctx context.Context) (*registry.Fit, error) {
		fit, err := first(ctx)
		if err != nil {
			return likelier(failing(err), second)(ctx)
		}
		if wanted := cutoff.Of(ctx, s.data); wanted.Settled && s.fallsShort(s.data, fit, wanted) {
			return fit, nil
		}
		return likelier(keeping(fit), second)(ctx)
	}
}

// fallsShort reports whether a fit to some data is behind a cutoff.
func (s *selection) fallsShort(data *registry.Data, fit *registry.Fit, wanted cutoff.Cutoff) bool {
	scorers := s.reg.Scorers()
	if len(scorers) == 0 || fit.Summary.Curve == nil {
		return false
	}
	score, err := registry.Length(data, fit, scorers[0])
	return err == nil && cutoff.Merit(data, fit, score) < wanted.Merit
}

// errFarBehind is for a class that is not worth a refit to very many rows.
var errFarBehind = fmt.Errorf("was over %d bits behind by least squares, with the rows weighted as the leader has them and without", farBits)

// bar rules out a noise. Trials that stopped early may have been measured against it, so they are forgotten.
func (s *selection) bar(noise string) {
	s.barred[noise] = true
	for _, results := range s.results {
		for i, r := range results {
			if r.behind && !r.searched {
				results[i] = result{}
			}
		}
	}
}

// A sample of pilotRows is worth a contest of its own once there are leastForPilot.
const (
	pilotRows     = 2048
	leastForPilot = 16 * pilotRows
)

// eliminated gives, by id, the reason why each hopeless class is not to be fitted to very many rows under a noise.
func (s *selection) eliminated(model registry.NoiseModel) map[string]error {
	noise := idOf(model)
	if _, held := s.pilots[noise]; !held && s.data.Len() >= leastForPilot && s.data.Groups == nil {
		s.pilots[noise] = s.pilot(model)
	}
	return s.pilots[noise]
}

// pilot holds the contest under a noise on a sample of the rows. It goes by likelihood and not by bits, since the
// other rows may repay any parameter. The sample may miss a narrow feature, so a class must also be behind on all the
// rows by least squares, if that is known. The best few go on in any case, and so does the constant.
func (s *selection) pilot(model registry.NoiseModel) map[string]error {
	var entries []Entry
	for _, e := range s.entrants {
		if !e.benchmark {
			entries = append(entries, Entry{e.class, e.named})
		}
	}
	if !slices.ContainsFunc(s.entrants, func(e entrant) bool { return !e.named }) {
		return nil
	}
	ordered, _ := s.data.InOrder()
	small := newSelection(s.ctx, s.reg, ordered.Subset(rowset.Stratified(ordered.Len(), pilotRows)), entries)
	if len(small.applicable([]registry.NoiseModel{model})) == 0 {
		return nil
	}
	small.fitNamed(model)
	results, leader := small.of(idOf(model)), small.leader(idOf(model))
	if !leader.fitted() || s.ctx.Err() != nil {
		return nil
	}
	finalists := small.ranked(idOf(model))
	finalists = finalists[:min(len(finalists), leaders)]
	reasons := map[string]error{}
	for i, r := range results {
		e := small.entrants[i]
		plainGap := s.plainGap(leader.Info.ID, e.info.ID)
		switch gap := small.gap(leader, r); {
		case e.named || e.info.ID == registry.ConstantID || slices.Contains(finalists, i) || plainGap <= farBits:
		case gap > farBits:
			reasons[e.info.ID] = fmt.Errorf("was %.0f bits behind on %d of the rows", gap, small.data.Len())
		case !r.fitted() && plainGap > farBits:
			reasons[e.info.ID] = fmt.Errorf("on %d of the rows, it %s", small.data.Len(), r.Reason)
		}
	}
	return reasons
}

// gap is the bits by which one result is likelier than another, or NaN if either has no fit.
func (s *selection) gap(a, b result) float64 {
	if !a.fitted() || !b.fitted() {
		return math.NaN()
	}
	return (cutoff.LogLikelihood(s.data, a.Fit) - cutoff.LogLikelihood(s.data, b.Fit)) / math.Ln2
}
