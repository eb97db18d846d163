// Package peaks is the class of spectra: any number of peaks on a baseline. The bits choose how many there are,
// their shape, and the kind of baseline. [Of] reads the table of peaks from a fit. docs/methods/peaks.md has the method.
package peaks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pithfit/pith/registry"
)

// Most is the limit on the number of peaks.
const Most = 20

// Family is that of all this package's classes.
const Family = "spectrum"

// Register adds peaks and a class for each shape, such as gaussian-peaks, with a series of each for a given number:
// peaks:3. None competes unasked. They choose by r's default code, which may be added later.
func Register(r *registry.Registry) error {
	for _, shape := range append([]Shape{""}, Shapes()...) {
		all := class{shape: shape, most: Most, scorers: r.Scorers}
		r.AddSeries(all.Info().ID, func(count int) (registry.Class, error) {
			if count > Most {
				return nil, fmt.Errorf("%d peaks are past the limit of %d", count, Most)
			}
			return class{shape: shape, least: count, most: count, scorers: r.Scorers}, nil
		})
		if err := r.Add(all); err != nil {
			return err
		}
	}
	return nil
}

type class struct {
	shape       Shape // or "" for any
	least, most int
	places      []Place // in order of x, if the user has given them
	scorers     func() []registry.Scorer
}

func (c class) Info() registry.Info {
	info := registry.Info{
		ID: "peaks", Name: "peaks", Kind: registry.KindCurve, Family: Family, Formula: "baseline + peak + peak + …",
		About: "A spectrum, chromatogram or diffraction pattern: peaks of one shape on a baseline.",
	}
	if c.shape != "" {
		info.ID, info.Name = string(c.shape)+"-peaks", c.shape.profile().name+" peaks"
		info.About = fmt.Sprintf("The same as peaks, with every peak %s.", c.shape.profile().name)
	}
	if c.places != nil {
		info.ID, info.Name = Placed(info.ID, c.places), counted(c.most, strings.TrimSuffix(info.Name, "s"))+", as placed"
	} else if c.least == c.most {
		info.ID, info.Name = info.ID+":"+strconv.Itoa(c.most), counted(c.most, strings.TrimSuffix(info.Name, "s"))
	}
	info.Name = strings.ToUpper(info.Name[:1]) + info.Name[1:]
	return info
}

func counted(count int, thing string) string {
	if count == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", count, thing)
}

// Suits is false, since enough peaks can imitate any curve.
func (class) Suits(*registry.Data) bool { return false }

func (c class) allows(m model) bool {
	return c.least <= m.count() && m.count() <= c.most && (c.shape == "" || c.shape == m.Shape || m.count() == 0)
}

// price is the bits for whatever of the number, shape, direction and baseline was left open.
func (c class) price(m model) float64 {
	bits := math.Log2(float64((c.most - c.least + 1) * len(Baselines())))
	if m.count() > 0 {
		bits++
	}
	if m.count() > 0 && c.shape == "" {
		bits += m.profile.price
	}
	return bits
}

func (c class) shapes() []Shape {
	if c.shape == "" && c.isPinned() { // the c of the others is not where they are highest
		return []Shape{Gaussian, Lorentzian, PseudoVoigt, Voigt}
	} else if c.shape == "" {
		return Shapes()
	}
	return []Shape{c.shape}
}

// grownShapes are those in which peaks are grown from nothing, the most adaptable first.
func (c class) grownShapes() []Shape {
	switch c.shape {
	case "":
		return []Shape{PseudoVoigt, Gaussian, Lorentzian, Tailed, Fronted}
	case Voigt:
		return []Shape{PseudoVoigt}
	}
	return c.shapes()
}

func (c class) newSearch(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*search, error) {
	scorers := c.scorers()
	if len(scorers) == 0 {
		return nil, errors.New("needs a code to choose the peaks by")
	}
	rows, err := newSpectrum(ctx, data, model, c.places)
	return &search{spectrum: rows, class: c, judge: scorers[0]}, err
}

// searchRows is the most rows on which peaks are grown from nothing. Past it, neighbours are averaged for that.
const searchRows = 2048

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	data, _ = data.InOrder()
	s, err := c.newSearch(ctx, data, nil)
	if err != nil {
		return nil, err
	}
	if data.Len() <= searchRows {
		s.run()
		return s.report()
	}
	coarse, err := c.newSearch(ctx, binned(data), nil)
	if err != nil {
		return nil, err
	}
	if coarse.run(); coarse.best == nil {
		return nil, cmp.Or(ctx.Err(), coarse.err)
	}
	s.resume(coarse.best.model, math.Inf(1))
	return s.report()
}

// binned is the weighted means of runs of rows, with their errors.
func binned(data *registry.Data) *registry.Data {
	run := (data.Len()-1)/searchRows + 1
	bins := &registry.Data{X: make([][]float64, 1)}
	for from := 0; from < data.Len(); from += run {
		var total, x, y float64
		for i := from; i < min(from+run, data.Len()); i++ {
			weight := 1.0
			if data.Sigma != nil {
				ratio := data.Sigma[0] / data.Sigma[i]
				weight = ratio * ratio
			}
			total, x, y = total+weight, x+weight*(data.X[0][i]-data.X[0][from]), y+weight*data.Y[i]
		}
		bins.X[0], bins.Y = append(bins.X[0], data.X[0][from]+x/total), append(bins.Y, y/total)
		bins.Sigma = append(bins.Sigma, 1/math.Sqrt(total))
	}
	return bins
}
