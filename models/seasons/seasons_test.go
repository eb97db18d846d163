package seasons_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

func seasons(t *testing.T) (*registry.Registry, registry.Class) {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		t.Fatal(err)
	}
	classes, err := r.Resolve("seasons", nil)
	if err != nil {
		t.Fatal(err)
	}
	return &r, classes[0]
}

// dated has x in days since the first of some moments.
func dated(rows int, moment func(row int) time.Time, y func(time.Time) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1), XNames: []string{"date"}, XAxes: axis.Axes{{Unit: 24 * time.Hour, Origin: moment(0)}}}
	for row := range rows {
		data.X[0], data.Y = append(data.X[0], moment(row).Sub(moment(0)).Hours()/24), append(data.Y, y(moment(row)))
	}
	return data
}

func numbered(heading string, rows int, from, step float64, y func(row int) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1), XNames: []string{heading}}
	for row := range rows {
		data.X[0], data.Y = append(data.X[0], from+step*float64(row)), append(data.Y, y(row))
	}
	return data
}

func when(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 0
}

func TestEachStepOfTheCalendarGetsItsOwnRows(t *testing.T) {
	_, class := seasons(t)
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2019, time.May, 16, 0, 0, 0, 0, time.UTC)
	noisy := func(y func(time.Time) float64) func(time.Time) float64 {
		return func(at time.Time) float64 { return y(at) + 0.01*random.NormFloat64() }
	}
	days := func(row int) time.Time { return start.AddDate(0, 0, row) }
	hours := func(row int) time.Time { return start.Add(time.Duration(row) * time.Hour) }
	firsts := func(row int) time.Time { return time.Date(1890, time.Month(row+4), 1, 0, 0, 0, 0, time.UTC) }
	lasts := func(row int) time.Time { return time.Date(1990, time.Month(row+4), 0, 0, 0, 0, 0, time.UTC) }
	march := noisy(func(at time.Time) float64 { return when(at.Month() == time.March, 3) })
	third := func(period int) func(int) float64 {
		return func(row int) float64 { return when(row%period == 2, 3) + float64(row)/50 + 0.01*random.NormFloat64() }
	}
	for name, c := range map[string]struct {
		data *registry.Data
		want string
	}{
		"days, through leap years": {dated(2200, days, march), "month[Mar]"},
		"the first of each month":  {dated(240, firsts, march), "month[Mar]"},
		"the last of each month":   {dated(60, lasts, march), "month[Mar]"},
		"weekdays":                 {dated(60, days, noisy(func(at time.Time) float64 { return when(at.Weekday() == time.Friday, 3) })), "weekday[Fri]"},
		"hours":                    {dated(120, hours, noisy(func(at time.Time) float64 { return when(at.Hour() == 17, 3) })), "hour[17:00]"},
		"decimal years":            {numbered("time", 48, 1973, 1.0/12, third(12)), "month[Mar]"},
		"quarters":                 {numbered("year", 24, 2001, 0.25, third(4)), "quarter[Q3]"},
		"numbered months":          {numbered("month", 48, 1, 1, third(12)), "month[3]"},
		"plain steps":              {numbered("t", 56, 1, 1, third(7)), "cycle7[3]"},
	} {
		fit, err := class.Fit(t.Context(), c.data)
		if err != nil || !class.Suits(c.data) {
			t.Errorf("%s: it does not compete: %v", name, err)
			continue
		}
		found := false
		for _, p := range fit.Parameters {
			found = found || p.Name == c.want && math.Abs(p.Value-3) < 0.03
		}
		if !found || fit.Noise > 0.013 {
			t.Errorf("%s: the noise is %v about %+v", name, fit.Noise, fit.Parameters)
		}
	}
}

func TestCyclesCombineWithEachOtherAndATrend(t *testing.T) {
	r, _ := seasons(t)
	random, start := rand.New(rand.NewPCG(3, 4)), time.Date(2021, time.January, 1, 0, 0, 0, 0, time.UTC)
	data := dated(800, func(row int) time.Time { return start.AddDate(0, 0, row) }, func(at time.Time) float64 {
		days := at.Sub(start).Hours() / 24
		return days/100 + when(at.Weekday() == time.Sunday, -4) + 2*math.Sin(2*math.Pi*days/365.25) + random.NormFloat64()
	})
	outcome, err := contest.Run(t.Context(), r, data, contest.Entries(r.Defaults(data), nil), contest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, p := range outcome.By("nml").Rows[0].Fit.Parameters {
		names = append(names, p.Name)
	}
	const want = "intercept slope_trend weekday[Tue] weekday[Wed] weekday[Thu] weekday[Fri] weekday[Sat] weekday[Sun] year_cos1 year_sin1"
	if got := strings.Join(names, " "); got != want {
		t.Error(got)
	}
}

func TestSeasonsCombineWithAFactor(t *testing.T) {
	r, _ := seasons(t)
	random := rand.New(rand.NewPCG(7, 8))
	data := &registry.Data{X: make([][]float64, 2), XNames: []string{"shop", "month"}, XAxes: axis.Axes{{Labels: []string{"a", "b"}}}}
	for row := range 96 {
		shop, month := float64(row/48), float64(row%48+1)
		data.X[0], data.X[1] = append(data.X[0], shop), append(data.X[1], month)
		data.Y = append(data.Y, shop*(3+month/10)+when(row%12 == 11, 6)+0.3*random.NormFloat64())
	}
	outcome, err := contest.Run(t.Context(), r, data, contest.Entries(r.Defaults(data), nil), contest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	best, values := outcome.By("nml").Rows[0], map[string]float64{}
	for _, p := range best.Fit.Parameters {
		values[p.Name] = p.Value
	}
	if math.Abs(values["month[12]"]-6) > 0.5 || math.Abs(values["slope_trend_shop[b]"]-0.1) > 0.02 {
		t.Errorf("%s has %v", best.Info.ID, values)
	}
}

func TestACycleThatNoHeadingSuggestsCostsMore(t *testing.T) {
	_, class := seasons(t)
	price := func(heading string) float64 {
		fit, err := class.Fit(t.Context(), numbered(heading, 60, 1, 1, func(row int) float64 { return float64(row%12*9) + math.Sin(float64(row*row)) }))
		if err != nil {
			t.Fatal(err)
		}
		return fit.Charges[0].Bits
	}
	if more := price("x") - price("month"); more < 6 {
		t.Errorf("it costs %.1f bits more", more)
	}
}

func TestSeasonsStayOutWhereNothingRepeats(t *testing.T) {
	_, class := seasons(t)
	random, suited := rand.New(rand.NewPCG(5, 6)), 0
	for range 50 {
		if class.Suits(numbered("month", 72, 1, 1, func(int) float64 { return random.NormFloat64() })) {
			suited++
		}
	}
	if suited > 8 {
		t.Errorf("they compete on %d of 50 sets of noise", suited)
	}
	pressure := numbered("pressure", 72, 1, 1, func(row int) float64 { return float64(row % 12) })
	if _, err := class.Fit(t.Context(), pressure); err == nil || class.Suits(pressure) {
		t.Error("a pressure has no calendar")
	}
}
