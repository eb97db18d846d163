package syntax

// selfStarting finds one of R's self-starting models, or returns nil.
func selfStarting(lower string) *signature {
	switch lower {
	case "ssasymp":
		return defined("input Asym R0 lrc", "Asym + (R0-Asym)*exp(-exp(lrc)*input)")
	case "ssasympoff":
		return defined("input Asym lrc c0", "Asym*(1 - exp(-exp(lrc)*(input-c0)))")
	case "ssasymporig":
		return defined("input Asym lrc", "Asym*(1 - exp(-exp(lrc)*input))")
	case "ssbiexp":
		return defined("input A1 lrc1 A2 lrc2", "A1*exp(-exp(lrc1)*input) + A2*exp(-exp(lrc2)*input)")
	case "ssfol":
		return defined("Dose input lKe lKa lCl",
			"Dose*exp(lKe+lKa-lCl)*(exp(-exp(lKe)*input) - exp(-exp(lKa)*input))/(exp(lKa) - exp(lKe))")
	case "ssfpl":
		return defined("input A B xmid scal", "A + (B-A)/(1 + exp((xmid-input)/scal))")
	case "ssgompertz":
		return defined("x Asym b2 b3", "Asym*exp(-b2*b3^x)")
	case "sslogis":
		return defined("input Asym xmid scal", "Asym/(1 + exp((xmid-input)/scal))")
	case "ssmicmen":
		return defined("input Vm K", "Vm*input/(K + input)")
	case "ssweibull":
		return defined("x Asym Drop lrc pwr", "Asym - Drop*exp(-exp(lrc)*x^pwr)")
	}
	return nil
}
