package value

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for cell, want := range map[string]Number{
		"-.18": {-0.18, SurePoint, ""}, "5.": {5, SurePoint, ""}, "+1.79E-03": {0.00179, SurePoint, ""}, "-00.50": {-0.5, SurePoint, ""},
		"1.5D+03": {1500, SurePoint, ""}, "1,234d-2": {0.01234, SureComma, ""}, "−2e−3": {-0.002, Unmarked, ""}, "1,234E+2": {123.4, SureComma, ""},
		"2.5×10^3": {2500, SurePoint, ""}, "2.5 x 10⁻³": {0.0025, SurePoint, ""}, "(12.5)": {-12.5, SurePoint, ""}, "12.5-": {-12.5, SurePoint, ""},
		"1,234": {1234, LooseComma, ""}, "1.234": {1.234, LoosePoint, ""}, "0,234": {0.234, SureComma, ""}, "1234,567": {1234.567, SureComma, ""},
		"1,234,567": {1234567, SurePoint, ""}, "1.234.567,5": {1234567.5, SureComma, ""}, "12,34,567": {1234567, SurePoint, ""},
		"1'234.5": {1234.5, SurePoint, ""}, "1\u202f234,5": {1234.5, SureComma, ""}, "1 234": {1234, Unmarked, ""}, "'42": {42, Unmarked, ""},
		"-$5": {-5, Unmarked, "$"}, "5,5 €": {5.5, SureComma, "€"}, "21.5°C": {21.5, SurePoint, "°C"}, "3eV": {3, Unmarked, "eV"},
	} {
		if got := ReadNumber(cell, '.'); got != want {
			t.Errorf("%q is %v, want %v", cell, got, want)
		}
	}
	for _, cell := range []string{"", "-", ".", "e5", "1.2.3", "1,2,3", "12 34", "1,23.4", "0x1p3", "1_000", "1e999", "NaN", "Inf", "<5", "1/2", "5-7", "--5", "1e+", "1,"} {
		if got := ReadNumber(cell, '.'); got.Form != NotNumber {
			t.Errorf("%q is %v, want no number", cell, got)
		}
	}
}

func TestNumbersAreCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		v := random.NormFloat64() * math.Pow(10, random.NormFloat64()*12)
		text := strconv.FormatFloat(v, "efg"[random.IntN(3)], random.IntN(24)-1, 64)
		want, _ := strconv.ParseFloat(text, 64)
		point, comma := ReadNumber(text, '.').Value, ReadNumber(strings.Replace(text, ".", ",", 1), ',').Value
		if point != want || comma != want {
			t.Fatalf("%s is %v, and with a comma %v", text, point, comma)
		}
	}
}
