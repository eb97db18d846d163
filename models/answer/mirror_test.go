package answer_test

import "testing"

// So far from x = 0 the phases are free to slip by half a turn, which the opposite amplitude undoes.
func TestAnAmplitudeDoesNotCrossToItsMirrorImage(t *testing.T) {
	x := span(1973, 1979, 72)
	for seed := range uint64(3) {
		data := noisy(t, "10*sin(2*pi*x+0.3) + 4*sin(4*pi*x+0.4) + 90", x, 3.5, seed)
		fit := fitOf(t, data, "a1*sin(2*pi*x/period+phase1) + a2*sin(4*pi*x/period+phase2) + c; period>0")
		for _, e := range must(fit.Parameters(t.Context()))(t) {
			if e.Name[0] == 'a' && !(e.Low*e.High > 0) {
				t.Errorf("seed %d: %s = %.3g ± %.2g runs from %.3g to %.3g", seed, e.Name, e.Value, e.StdErr, e.Low, e.High)
			}
		}
	}
}
