package distribution

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"gonum.org/v1/gonum/stat"
)

// HistogramID is the class that wins when no family fits.
const HistogramID = Prefix + "histogram"

// histogram is the class of densities that are level between some edges, which the bits choose.
type histogram struct{}

func (histogram) Info() registry.Info {
	return registry.Info{
		ID: HistogramID, Name: "Histogram", Kind: registry.KindSample, Family: Family, Use: registry.Everyday,
		Formula: "a level density in each bin", About: "No family: the bits choose how many bins there are, and where they end.",
	}
}

func (histogram) Suits(data *registry.Data) bool {
	const fewest = 10
	s, err := sample.Of(data)
	return err == nil && data.Groups == nil && !s.HasLimits() && s.Size() >= fewest
}

// bins are the edges of some bins, with the count in each.
type bins struct {
	edges, counts []float64
	loss          float64 // in nats, as a family's is
	cuts          float64 // the nats that say where the edges are
}

func (histogram) Fit(_ context.Context, data *registry.Data) (*registry.Fit, error) {
	s, err := sample.Of(data)
	switch {
	case err != nil:
		return nil, err
	case data.Groups != nil:
		return nil, errors.New("has no parameters for groups to share")
	case s.HasLimits():
		return nil, errors.New("cannot tell which bin a value past a limit is in")
	}
	var best *bins
	for _, grid := range grids(s) {
		if own := shortest(s, grid); best == nil || own.length() < best.length() {
			best = own
		}
	}
	fit := best.report(s)
	fit.Model, err = restoredBins(best.edges, fit, data)
	return fit, err
}

// grids are where edges may lie: evenly spaced and, for values above zero, evenly in the logarithm. Each is an edge of
// the cells that the values were rounded from.
func grids(s *sample.Sample) (all [][]float64) {
	const fewest, most = 16, 256
	low, high := s.Min-s.Step/2, math.Nextafter(s.Max+s.Step/2, math.Inf(1))
	points := 1 + int(max(fewest, min(most, 4*math.Sqrt(s.Size()))))
	all = append(all, floats.Span(make([]float64, points), low, high))
	if low > 0 {
		all = append(all, floats.LogSpan(make([]float64, points), low, high))
	}
	for g, grid := range all {
		for i, edge := range grid {
			grid[i] = min(high, low+s.Step*math.Round((edge-low)/s.Step))
		}
		all[g] = append(slices.DeleteFunc(slices.Compact(grid[:points-1]), func(edge float64) bool { return edge >= s.Max }), high)
	}
	return all
}

// shortest chooses edges from a grid, by dynamic programming over the number of bins. There are at least two, since one
// is the uniform family.
func shortest(s *sample.Sample, grid []float64) (best *bins) {
	const mostBins, patience = 48, 4
	size, last := s.Size(), len(grid)-1
	below, at := make([]float64, len(grid)), 0
	for i := 1; i <= last; i++ {
		for below[i] = below[i-1]; at < len(s.Measured.Values) && (s.Measured.Values[at] < grid[i] || i == last); at++ {
			below[i] += s.Measured.Counts[at]
		}
	}
	cost := make([][]float64, len(grid)) // of the bin that ends at one edge, by the edge that it starts at
	for to := range cost {
		cost[to] = make([]float64, to)
		for from := range to {
			if count := below[to] - below[from]; count > 0 {
				cost[to][from] = -count * math.Log(count/size/(grid[to]-grid[from]))
			}
		}
	}
	least, paths := slices.Repeat([]float64{math.Inf(1)}, len(grid)), make([][]int, len(grid))
	least[0], paths[0] = 0, []int{0}
	for count := 1; count <= min(mostBins, last) && (best == nil || count <= len(best.counts)+patience); count++ {
		for to := last; to >= count; to-- {
			chosen := count - 1
			for from := count; from < to; from++ {
				if least[from]+cost[to][from] < least[chosen]+cost[to][chosen] {
					chosen = from
				}
			}
			least[to], paths[to] = least[chosen]+cost[to][chosen], append(slices.Clone(paths[chosen]), to)
		}
		own := &bins{loss: least[last], cuts: combin.LogGeneralizedBinomial(float64(last-1), float64(count-1)) + 2*math.Log(float64(2*count))}
		for i, point := range paths[last] {
			if own.edges = append(own.edges, grid[point]); i > 0 {
				own.counts = append(own.counts, below[point]-below[paths[last][i-1]])
			}
		}
		if best == nil || count == 2 || own.length() < best.length() {
			best = own
		}
	}
	return best
}

// shareLength is each share's part in the volume of the Fisher information, which for k shares of one value is that of
// an orthant of a sphere of radius 2.
func (b *bins) shareLength() float64 {
	k := float64(len(b.counts))
	logGamma, _ := math.Lgamma(k / 2)
	return math.Sqrt(floats.Sum(b.counts)) * math.Exp((k/2*math.Log(math.Pi)-logGamma)/max(1, k-1))
}

func (b *bins) length() float64 {
	return b.loss + b.cuts + float64(len(b.counts)-1)*math.Log(math.Hypot(1, b.shareLength()/math.Sqrt(2*math.Pi)))
}

func (b *bins) report(s *sample.Sample) *registry.Fit {
	size, last := s.Size(), len(b.counts)-1
	summary := &registry.SampleSummary{N: int(size), P: 2*last + 2, Bits: b.loss / math.Ln2}
	// An outer edge is known to within the gap between the values beside it.
	edge := func(name string, span float64, bin int) {
		gap := max(s.Step, (b.edges[bin+1]-b.edges[bin])/max(1, b.counts[bin]))
		summary.Shapes = append(summary.Shapes, registry.Shape{Name: name, Length: math.Sqrt(2*math.Pi) * span / gap, Position: 0.5})
	}
	edge("least value", logSpan*(math.Abs(s.Median)+s.Spread), 0)
	edge("greatest value", logSpan*(s.Max-s.Min), last)
	fit := &registry.Fit{
		Formula: binsFamily(b.edges).Density, Summary: registry.Summary{Sample: summary}, Noise: math.NaN(),
		Charges: []registry.Charge{{Name: "edges of the bins", Bits: b.cuts / math.Ln2}},
	}
	var edges []string
	for _, edge := range b.edges {
		edges = append(edges, tree.Decimal(leastsq.Round(edge, max(s.Step/100, 1e-4*math.Abs(edge-s.Median)))))
	}
	fit.Notes = []string{"The bins end at " + strings.Join(edges, ", ") + "."}
	for k, count := range b.counts {
		share, row := count/size, make([]float64, len(b.counts))
		for j, other := range b.counts {
			row[j] = -share * math.Sqrt(other) / size
		}
		row[k] += math.Sqrt(count) / size
		p := registry.Parameter{Name: "p" + strconv.Itoa(k+1), Value: share, StdErr: floats.Norm(row, 2)}
		if fit.Parameters, fit.Root = append(fit.Parameters, p), append(fit.Root, row); k < last {
			summary.Shapes = append(summary.Shapes, registry.Shape{Name: p.Name, Length: b.shareLength(), Position: 0.5})
		}
	}
	return fit
}

// binsFamily has a share for each bin, which it scales to a sum of 1.
func binsFamily(edges []float64) *family.Family {
	f, laws := &family.Family{}, []family.Law(nil)
	var terms []string
	for k, high := range edges[1:] {
		name, low := "p"+strconv.Itoa(k+1), edges[k]
		f.Parameters, laws = append(f.Parameters, family.Parameter{Name: name, Role: family.Free}), append(laws, distuv.Uniform{Min: low, Max: high})
		terms = append(terms, name+"*(x >= "+tree.Decimal(low)+")*(x < "+tree.Decimal(high)+")/"+tree.Decimal(high-low))
	}
	f.Density = strings.Join(terms, " + ")
	f.Law = func(shares []float64) family.Law {
		return family.Mix(laws, floats.ScaleTo(make([]float64, len(shares)), 1/floats.Sum(shares), shares))
	}
	return f
}

func restoredBins(edges []float64, fit *registry.Fit, data *registry.Data) (*Model, error) {
	if len(edges) != len(fit.Parameters)+1 || !slices.IsSorted(edges) {
		return nil, errors.New("its edges do not match its bins")
	}
	model, err := restored(binsFamily(edges), fit, data)
	if err == nil {
		model.Edges = edges
	}
	return model, err
}

// Restore makes a saved fit's model again.
func (histogram) Restore(state json.RawMessage, fit *registry.Fit, data *registry.Data) (registry.Model, error) {
	var own saved
	if err := json.Unmarshal(state, &own); err != nil {
		return nil, err
	}
	return restoredBins(own.Edges, fit, data)
}

// Observed is a histogram's model with the values themselves for its law, whatever the parameters.
func (m *Model) Observed() *Model {
	own, f, values := *m, *m.Family, m.Sample(0).Measured
	shares := floats.CumSum(make([]float64, len(values.Counts)), values.Counts)
	shares = append([]float64{0}, floats.ScaleTo(shares, 1/values.Total(), shares)...)
	law := family.Formulas{
		From:       math.Inf(-1),
		LogDensity: func(float64) float64 { return math.Inf(-1) },
		Tails: func(x float64) (float64, float64) {
			upTo, _ := slices.BinarySearch(values.Values, math.Nextafter(x, math.Inf(1)))
			return shares[upTo], 1 - shares[upTo]
		},
		Moments: func() (float64, float64) { return stat.PopMeanVariance(values.Values, values.Counts) },
	}
	own.Family, f.Law = &f, func([]float64) family.Law { return law }
	return &own
}
