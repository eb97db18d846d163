package special

import "math"

// LambertW is the w ≥ −1 for which w·exp(w) = x. It is NaN below −1/e.
func LambertW(x float64) float64 {
	if math.Abs(x) < 1e-9 || math.IsInf(x, 1) {
		return x / math.Exp(math.Min(x, 1))
	}
	s := math.Sqrt(math.E) * math.Sqrt(1/math.E+x)
	if s == 0 {
		return -1
	}
	return lambertFrom((1-1/s)*math.Log1p(s), x)
}

// LambertWLower is the other branch, with w ≤ −1, for x from −1/e to 0.
func LambertWLower(x float64) float64 {
	u := -1 - math.Log(-x)
	if u == 0 || x == 0 {
		return -1 - u
	}
	return lambertFrom(-1-math.Sqrt(2*u)-0.75*u, x)
}

// lambertFrom takes Newton steps on w + ln w = ln x. Five give every digit from either branch's guess.
func lambertFrom(w, x float64) float64 {
	for step := 0; step < 5 && w != -1; step++ {
		w = (1 + math.Log(x/w)) / (1 + 1/w)
	}
	return w
}
