package code

import (
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/special"
)

const goKeywords = "break case chan const continue default defer else fallthrough for func go goto if import " +
	"interface map package range return select struct switch type var"

var goHelpers = []helper{
	{"sign", "(u float64) float64 {\n\tif u == 0 {\n\t\treturn 0\n\t}\n\treturn u / math.Abs(u)\n}"},
	{"step", "(u float64) float64 {\n\tif u >= 0 {\n\t\treturn 1\n\t}\n\treturn 0\n}"},
	{"sinc", "(u float64) float64 {\n\tif u == 0 {\n\t\treturn 1\n\t}\n\treturn math.Sin(u) / u\n}"},
	{"lgamma", "(u float64) float64 {\n\tv, _ := math.Lgamma(u)\n\treturn v\n}"},
	{"normcdf", "(u float64) float64 {\n\treturn math.Erfc(-u/math.Sqrt2) / 2\n}"},
	{"ifelse", "(holds bool, u, v float64) float64 {\n\tif holds {\n\t\treturn u\n\t}\n\treturn v\n}"},
}

func (c *curve) golang() string {
	formats := map[tree.Func]string{
		tree.LambertW: "LambertW(%s)", tree.LambertWLower: "LambertWLower(%s)", tree.Voigt: "Voigt(%s, %s, %s)",
		tree.BesselJ: "BesselJ(%s, %s)", tree.BesselY: "BesselY(%s, %s)",
		tree.BesselI: "BesselI(%s, %s)", tree.BesselIScaled: "BesselIScaled(%s, %s)",
		tree.BesselK: "BesselK(%s, %s)", tree.BesselKScaled: "BesselKScaled(%s, %s)",
	}
	for f := tree.Exp; f <= tree.Log1p; f++ {
		if name := f.String(); f != tree.Min && f != tree.Max && !defines(goHelpers, name) {
			formats[f] = "math." + strings.ToUpper(name[:1]) + name[1:] + "(%s)"
		}
	}
	n := c.notation(grammar{pi: "math.Pi", truth: "ifelse(%s, 1, 0)"}, formats)
	n.raise = func(power *tree.Node) string { return "math.Pow(" + n.write(power.A) + ", " + n.write(power.B) + ")" }
	n.integral, n.infinity = "Integral(func(%[2]s float64) float64 { return %[1]s }, %[3]s, %[4]s)", "math.Inf(1)"
	root := c.computable()
	body := n.write(root)
	code := c.named(assignments(root, "\t%s := %s", c.parameters)+"\treturn "+body+"\n}\n", goKeywords)
	code += definitions(goHelpers, "\nfunc %s%s\n", body)
	for _, file := range [][2]string{
		{"Bessel", special.BesselSource}, {"Lambert", special.LambertSource}, {"Voigt", special.VoigtSource},
		{"Integral", special.IntegralSource},
	} {
		if strings.Contains(body, file[0]) {
			code += file[1][strings.Index(file[1], "\n// "):] // what follows the imports
		}
	}
	imports := ""
	switch {
	case strings.Contains(code, "cmplx."):
		imports = "import (\n\t\"math\"\n\t\"math/cmplx\"\n)\n\n"
	case strings.Contains(code, "math."):
		imports = "import \"math\"\n\n"
	}
	head := "func Model(" + strings.Join(c.variables, ", ") + " float64) float64 {\n"
	return "package model\n\n" + imports + "// Model is the fitted curve.\n//\n" + c.comments("//") + head + code
}
