package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/pithfit/pith/registry"
)

// known is a curve with a constant standard error.
type known func(x float64) float64

func (k known) Predict(x [][]float64, y, stderr []float64) {
	for i := range y {
		y[i] = k(x[0][i])
		if stderr != nil {
			stderr[i] = 0.05
		}
	}
}

func fitOf(f known) *registry.Fit {
	return &registry.Fit{Curve: f, Noise: 0.1, Summary: registry.Summary{Curve: &registry.CurveSummary{N: 50, P: 2}}}
}

// sampled has n rows of f on [0, 10], with noise.
func sampled(n int, f known, noise float64) Fits {
	random := rand.New(rand.NewPCG(1, 2))
	data := &registry.Data{X: [][]float64{make([]float64, n)}, Y: make([]float64, n), XNames: []string{"Time (µs)"}, YName: "Signal"}
	for i := range n {
		x := 10 * float64(i) / float64(n-1)
		data.X[0][i], data.Y[i] = x, f(x)+noise*random.NormFloat64()
	}
	return Fits{Data: data, Curves: []Curve{{"Curve", fitOf(f)}}, Confidence: true, Prediction: true, Residuals: true}
}

func unitArea(x, y registry.Interval) *area {
	a := &area{newScale(axis{}, x, false), newScale(axis{}, y, false)}
	a.x.from, a.x.to, a.y.from, a.y.to = 0, 600, 400, 0
	return a
}

func traceOf(f known) *trace {
	return &trace{f: func(x []float64) []float64 { return fitOf(f).Values([][]float64{x}) }}
}

// inked reports whether anything darker than the grid lies within two pixels of a place.
func inked(pixels *image.RGBA, left, top float64) bool {
	for i := range 25 {
		if pixels.RGBAAt(int(left)-2+i%5, int(top)-2+i/5).R < 0xc0 {
			return true
		}
	}
	return false
}

func TestCurvesBreakAtPolesAndStepsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		f      known
		pieces int
	}{
		"pole":        {func(x float64) float64 { return 1 / (x - 3.3) }, 2},
		"tangent":     {math.Tan, 4},
		"step":        {func(x float64) float64 { return math.Copysign(2, x-5) }, 2},
		"many steps":  {func(x float64) float64 { return math.Copysign(2, math.Sin(20*x)) }, 1},
		"steep":       {func(x float64) float64 { return 4 * math.Tanh(1e4*(x-5)) }, 1},
		"fast sine":   {func(x float64) float64 { return 4 * math.Sin(1e4*x) }, 1},
		"square root": {func(x float64) float64 { return math.Sqrt(x - 5) }, 1},
	} {
		if got := len(traceOf(c.f).pieces(unitArea(registry.Interval{Low: 0, High: 10}, registry.Interval{Low: -5, High: 5}))); got != c.pieces {
			t.Errorf("%s is in %d pieces, want %d", name, got, c.pieces)
		}
	}
}

func TestFastSineDoesNotAlias(t *testing.T) {
	// One period between even samples, which would all see the same value.
	wave := traceOf(func(x float64) float64 { return math.Sin(2 * math.Pi * x * 60 * samplesPerUnit) })
	spots := wave.pieces(unitArea(registry.Interval{Low: 0, High: 10}, registry.Interval{Low: -1, High: 1}))[0]
	for part := range slices.Chunk(spots[:2400], 100) {
		var heights extent
		for _, s := range part {
			heights.add(s.y)
		}
		if heights.high-heights.low < 380 {
			t.Fatalf("near x = %g the wave spans %g of 400 units", part[0].x, heights.high-heights.low)
		}
	}
}

func TestThinningKeepsOutliersAndNarrowPeaks(t *testing.T) {
	const n = 300_001
	peak := func(x float64) float64 { return 5 * math.Exp(-(x-7)*(x-7)/4e-10) }
	fits := sampled(n, peak, 0.1)
	fits.Data.Y[n/5] = 4
	pixels, frame := Curves(fits).Image(700, 500, 1, Light(), View{})
	for _, c := range []struct {
		name string
		x, y float64
		want bool
	}{{"outlier", 2, 4, true}, {"side of the peak", 7, 3.5, true}, {"cloud", 5, 0.2, true}, {"empty space", 5, 3.5, false}} {
		if left, top := frame.Place(c.x, c.y); inked(pixels, left, top) != c.want {
			t.Errorf("%s: drawn is %v", c.name, !c.want)
		}
	}
}

func TestPickFindsPointsAndExcludedPoints(t *testing.T) {
	fits := sampled(21, math.Sin, 0)
	fits.Excluded = Points{X: [][]float64{{2.25, 4.75}}, Y: []float64{-0.9, 0.9}}
	_, frame := Curves(fits).Image(700, 500, 2, Dark(), View{})
	left, top := frame.Place(3, math.Sin(3))
	if point, ok := frame.Pick(left+2, top-2, 8); !ok || point.Index != 6 || point.Excluded || point.X != "3" || point.Y != "0.14112" {
		t.Errorf("picked %+v, %v", point, ok)
	}
	left, top = frame.Place(4.75, 0.9)
	if point, ok := frame.Pick(left, top, 8); !ok || point.Index != 1 || !point.Excluded {
		t.Errorf("picked %+v, %v", point, ok)
	}
	if point, ok := frame.Pick(left+30, top, 8); ok {
		t.Errorf("picked %+v in empty space", point)
	}
	if x, y := frame.ReadOut(left, top); x != "4.75" || y != "0.900" {
		t.Errorf("read out %s, %s", x, y)
	}
}

func TestZoomAndPanFollowThePointer(t *testing.T) {
	figure := Curves(sampled(30, math.Exp, 0))
	rapid.Check(t, func(t *rapid.T) {
		view := View{LogX: rapid.Bool().Draw(t, "logX"), LogY: rapid.Bool().Draw(t, "logY")}
		_, frame := figure.Image(300, 240, 0.25, Light(), view)
		x := rapid.Float64Range(1, 9).Draw(t, "x")
		right, down := rapid.Float64Range(-50, 50).Draw(t, "right"), rapid.Float64Range(-50, 50).Draw(t, "down")
		left, top := frame.Place(x, math.Exp(x))
		moved := frame.Zoom(left, top, rapid.Float64Range(0.1, 10).Draw(t, "factor")).Pan(right, down)
		if l, u := moved.Place(x, math.Exp(x)); math.Hypot(l-left-right, u-top-down) > 1e-6 {
			t.Fatalf("the point went from %g, %g to %g, %g", left, top, l, u)
		}
		if got := moved.View(); got.LogX != view.LogX || got.X.Empty() || got.Y.Empty() {
			t.Fatalf("view %+v", got)
		}
	})
}

func TestAnyDataAtAnySizeDraws(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64), rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, 1.7e9, 5e-324}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 5).Draw(t, "n")
		data := &registry.Data{X: [][]float64{rapid.SliceOfN(value, n, n).Draw(t, "x")}, Y: rapid.SliceOfN(value, n, n).Draw(t, "y")}
		fits := Fits{Data: data, Curves: []Curve{{"", fitOf(math.Tan)}}, Confidence: true, Residuals: true}
		if rapid.Bool().Draw(t, "dates") {
			fits.Dates = &Dates{Origin: time.Unix(0, 0).UTC(), Unit: time.Hour}
		}
		view := View{LogX: rapid.Bool().Draw(t, "logX"), LogY: rapid.Bool().Draw(t, "logY")}
		_, frame := Curves(fits).Image(rapid.Float64Range(0, 200).Draw(t, "width"), rapid.Float64Range(0, 200).Draw(t, "height"), 0.5, Light(), view)
		if x, y := frame.Shown(); x.Empty() || y.Empty() {
			t.Fatalf("shows %v by %v", x, y)
		}
	})
}

func TestTicks(t *testing.T) {
	days := &Dates{Origin: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC), Unit: 24 * time.Hour}
	for _, c := range []struct {
		axis  axis
		shown registry.Interval
		want  string
	}{
		{axis{}, registry.Interval{Low: -0.31, High: 0.31}, "−0.2|0|0.2"},
		{axis{}, registry.Interval{Low: 1.7e9, High: 1.7e9 + 41}, "1700000000|1700000010|1700000020|1700000030|1700000040"},
		{axis{}, registry.Interval{Low: 0, High: 2.1e-9}, "0|5e−10|1.0e−9|1.5e−9|2.0e−9"},
		{axis{integers: true}, registry.Interval{Low: 0.5, High: 3.5}, "1|2|3"},
		{axis{warp: logarithmic}, registry.Interval{Low: 0.009, High: 120}, "0.01|0.1|1|10|100"},
		{axis{warp: logFromZero}, registry.Interval{Low: -0.2, High: 2000}, "0|1|10|100|1000"},
		{axis{dates: days}, registry.Interval{Low: -5, High: 300}, "Jan 2024|Mar 2024|May 2024|Jul 2024|Sep 2024"},
		{axis{dates: days}, registry.Interval{Low: 0.7, High: 1.6}, "1 Jan 18:00|2 Jan|06:00|12:00"},
		{axis{dates: days}, registry.Interval{Low: -150_000, High: 0}, "1700|1800|1900|2000"},
	} {
		s := newScale(c.axis, c.shown, false)
		var labels []string
		for _, tick := range s.ticks(5) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("%v: %s, want %s", c.shown, got, c.want)
		}
	}
}

func everyFigure() map[string]*Figure {
	hostile := sampled(40, math.Sin, 0.2)
	hostile.Data.YName = "<script>&\x01\"θ 😀\n"
	hostile.Data.Sigma = slices.Repeat([]float64{0.2}, 40)
	hostile.Curves = append(hostile.Curves, Curve{strings.Repeat("a*x+", 900), fitOf(math.Tan)})
	hostile.Reference = Points{X: [][]float64{{10, 0, 5}}, Y: []float64{1, -1, 0.5}}
	hostile.Excluded = Points{X: [][]float64{{3}}, Y: []float64{1.5}}
	surface := sampled(40, math.Sin, 0.2)
	surface.Data.X = append(surface.Data.X, surface.Data.X[0])
	short, long := &registry.Data{Bits: []byte{0, 0, 1, 0, 0, 0, 1, 0}}, &registry.Data{Bits: slices.Repeat([]byte{0, 0, 1}, 5000)}
	var standings registry.Standings
	for i, behind := range []float64{0, 2, 5, 40, 900} {
		fit := &registry.Fit{Summary: registry.Summary{Curve: &registry.CurveSummary{P: 3 + []int{0, 1, 0, -1, -2}[i]}}}
		standings.Rows = append(standings.Rows, registry.Row{Candidate: &registry.Candidate{Fit: fit, Info: registry.Info{Name: "Line"}}, Behind: behind})
	}
	return map[string]*Figure{
		"curves": Curves(hostile), "cloud": Curves(sampled(20_000, math.Sin, 0.2)), "observed": Curves(surface),
		"short": Sequence(short), "long": Sequence(long), "likelihood": Likelihood(short, []Total{{"NML", 8.5}}),
		"complexity": Complexity(standings, "NML", 1),
		"trials":     Trials([]Rate{{"NML", 10, 0.1, 0.5}, {"NML", 100, 0.1, 1}, {"FMS", 10, 0.1, 0.3}, {"FMS", 100, 0.1, 1}, {"NML", 10, 1, 0.1}, {"NML", 100, 1, 0.6}}),
	}
}

func TestEveryFigureWritesEveryFormatRepeatably(t *testing.T) {
	for name, figure := range everyFigure() {
		for _, format := range []Format{PNG, SVG, PDF} {
			var file, again bytes.Buffer
			if format == PNG && name != "curves" && name != "long" {
				continue // they are slow to compress, and differ from Image only in that
			}
			if err := figure.Write(&file, format, View{}); err != nil {
				t.Fatalf("%s.%s: %v", name, format, err)
			}
			if format == PNG {
				if size, err := png.DecodeConfig(&file); err != nil || size.Width != 1920 {
					t.Errorf("%s.png is %d wide: %v", name, size.Width, err)
				}
				continue
			}
			if err := figure.Write(&again, format, View{}); err != nil || !bytes.Equal(file.Bytes(), again.Bytes()) {
				t.Errorf("%s.%s differs when written again: %v", name, format, err)
			}
			if format == SVG {
				checkSVG(t, name, &file)
			} else if !bytes.HasPrefix(file.Bytes(), []byte("%PDF")) || file.Len() > 1<<20 {
				t.Errorf("%s.pdf has %d bytes and starts %q", name, file.Len(), file.Bytes()[:4])
			}
		}
	}
}

func checkSVG(t *testing.T, name string, file *bytes.Buffer) {
	if text := file.String(); !strings.Contains(text, "sans-serif") || strings.Contains(text, "<script") || strings.Contains(text, "NaN") {
		t.Errorf("%s.svg has no fallback font, or holds a script or a NaN", name)
	}
	for decoder := xml.NewDecoder(file); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s.svg: %v", name, err)
		}
	}
}

func TestFormatOf(t *testing.T) {
	if format, err := FormatOf("a.b/Plot.PDF"); format != PDF || err != nil {
		t.Errorf("got %q, %v", format, err)
	}
	if _, err := FormatOf("plot.jpg"); err == nil || !strings.Contains(err.Error(), ".svg") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkPan is one frame of a drag, at the size of the plot in a 1280×720 window.
func BenchmarkPan(b *testing.B) {
	for _, c := range []struct {
		name string
		n    int
		f    known
	}{{"50 rows", 50, math.Sin}, {"2000 rows", 2000, math.Sin}, {"1000000 rows", 1e6, math.Sin},
		{"1000000 rows of a fast sine", 1e6, func(x float64) float64 { return math.Sin(5000 * x) }}} {
		figure := Curves(sampled(c.n, c.f, 0.3))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				figure.Image(700, 560, 1, Light(), View{X: registry.Interval{Low: 0.1, High: 10.1}})
			}
		})
	}
}
