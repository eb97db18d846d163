package answer_test

import (
	"math"
	"strings"
	"testing"
)

func TestAnAreaSaysHowMuchOfItIsOutsideTheData(t *testing.T) {
	fit := fitOf(t, noisy(t, "5*exp(-0.1*x)", span(0, 10, 30), 0.001, 1), "a*exp(-k*x)")
	if note := parameterOf(t, fit, "area(0, inf)").Note; !strings.Contains(note, "37%") {
		t.Errorf("the note is %q", note)
	}
}

func TestAPoleIsNoPeak(t *testing.T) {
	for _, text := range []string{"/(x-4.1037)^2", "*-log(abs(x-4.1037))"} {
		fit := fitOf(t, noisy(t, "1"+text, span(0, 10, 21), 0.001, 1), "a"+text)
		if top := parameterOf(t, fit, "y_max"); top.Fault == "" {
			t.Errorf("the greatest value of a%s is %g", text, top.Value)
		}
	}
}

func TestAPoleThatChangesSignIsNoTrough(t *testing.T) {
	fit := fitOf(t, noisy(t, "1/sqrt(abs(x-4.1037))", span(0, 10, 21), 0.01, 1), "a/(x-4.1037)")
	if bottom := parameterOf(t, fit, "y_min"); bottom.Fault == "" {
		t.Errorf("the least value is %g", bottom.Value)
	}
}

func TestACornerHasNoSlope(t *testing.T) {
	fit := fitOf(t, noisy(t, "2*abs(x-4)", span(0, 10, 21), 0.1, 1), "a*abs(x-m)")
	if slope := parameterOf(t, fit, "slope(m)"); slope.Fault == "" {
		t.Errorf("the slope is %g", slope.Value)
	}
}

func TestTheHighestPeakNamesRivalsThatTheDataCannotRank(t *testing.T) {
	for second, rivalled := range map[string]bool{"5.01": true, "4": false} {
		data := noisy(t, "5*exp(-(x-2)^2)+"+second+"*exp(-(x-7)^2)", span(0, 10, 40), 0.1, 2)
		top := parameterOf(t, fitOf(t, data, "a*exp(-(x-2)^2)+b*exp(-(x-7)^2)"), "x_max")
		if strings.Contains(top.Note, "2 peaks") != rivalled {
			t.Errorf("beside a peak of %s, the note is %q", second, top.Note)
		}
	}
}

func TestAPoleThatAZeroAllButCancelsIsNoPeak(t *testing.T) {
	for _, pole := range []string{"1.23", "4.1037", "6.2501", "8.777"} {
		for _, residue := range []string{"1e-2", "1e-4", "-1e-3"} {
			text := "a*x*(12-x)+" + residue + "/(x-" + pole + ")"
			fit := fitOf(t, noisy(t, "x*(12-x)", span(0, 10, 21), 0.5, 1), text)
			if top := parameterOf(t, fit, "y_max"); !strings.Contains(top.Fault, "pole at x = "+pole[:3]) {
				t.Errorf("the greatest value of %s is %g; %s", text, top.Value, top.Fault)
			}
		}
	}
}

func TestAJumpACuspOrANarrowPeakIsNoPole(t *testing.T) {
	for _, text := range []string{"*(x>4.1037)*(20-x)", "*(9-sqrt(abs(x-4.1037)))", "*(1+1/(1+((x-4.1037)/0.002)^2))", "*sqrt(x)"} {
		fit := fitOf(t, noisy(t, "1"+text, span(0, 10, 21), 0.001, 1), "a"+text)
		if top := parameterOf(t, fit, "y_max"); strings.Contains(top.Fault, "pole") {
			t.Errorf("a%s: %s", text, top.Fault)
		}
	}
}

func TestFeaturesForAnotherClassIgnoreThisOnesNames(t *testing.T) {
	fit := fitOf(t, noisy(t, "5*exp(-0.4*x)", span(0, 10, 12), 0.1, 1), "a*exp(-k*x)")
	got, err := fit.Features(t.Context(), []string{"start = y_at(0)"}, []string{"k = start", "a", "area(0, inf)"})
	if err != nil {
		t.Fatal(err)
	}
	if a := parameterOf(t, fit, "a"); math.Abs(got[0].Low-a.Low) > 1e-3 || got[1].Fault == "" {
		t.Errorf("%+v, where a is %+v", got[:2], a)
	}
	if area := got[2]; !strings.Contains(area.Note, "standard error alone") || area.Low > 12.5 || area.High < 12.5 {
		t.Errorf("the area is %+v", area)
	}
}
