package code

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// equations is a fitted mechanism on its way to some language. Every name in it is a variable of its trees, and one
// of the curve's parameters, so that it is spelt as the language needs.
type equations struct {
	*curve
	model  *system.Model
	data   *registry.Data
	groups [][]float64 // the values of the parameters in each
	limits registry.Interval
	first  int // the place among the names of the first parameter
}

func newEquations(model *system.Model, fit *registry.Fit, data *registry.Data) *equations {
	names := []string{model.TimeName}
	for _, state := range model.States {
		base := strings.TrimRight(state.Name, "'")
		names = append(names, strings.Repeat("d", len(state.Name)-len(base))+base)
	}
	names = append(append(names, "phase"), series.Settings(data)...)
	e := &equations{model: model, data: data, limits: fit.Limits(), first: len(names)}
	for group := range max(1, len(data.Groups)) {
		e.groups = append(e.groups, fit.Group(group).Theta())
	}
	e.curve = newCurve(nil, slices.Concat(convert.Each(names, func(name string) registry.Parameter {
		return registry.Parameter{Name: name}
	}), fit.Group(0).Parameters), data.X)
	e.equations = e
	return e
}

func (e *equations) write(language Language) (string, error) {
	switch language {
	case Python:
		return e.python(), nil
	case R:
		return e.r(), nil
	case LaTeX:
		return e.latex(), nil
	}
	return "", errors.New("a mechanism can be written in Python, R or LaTeX; for its curves as numbers, export the fitted values")
}

// parts is a mechanism's expressions in a language.
type parts struct {
	arguments, states, starts, rates, sizes []string
	events                                  [][3]string // the time, the place of a state or "", and the amount
	names, outputs                          []string    // of the states, and then of the other series
	series                                  []string    // the name of each
	longest                                 string      // step
}

func (e *equations) parts(n *notation) (p parts) {
	const forcedSteps = 64
	m := e.model
	n.variable = placeholder
	write := func(root *tree.Node) string {
		return n.write(e.spelledOut(root.Replace(func(n *tree.Node) *tree.Node {
			if n.Op == tree.Parameter {
				return tree.Var(e.first+n.Index, n.Name)
			}
			return nil
		})))
	}
	p.arguments = []string{placeholder(0)}
	for j := range m.Settings {
		p.arguments = append(p.arguments, placeholder(m.Phase()+1+j))
	}
	peaks := m.Peaks(e.groups[0], e.data.Predictors())
	for i, state := range m.States {
		p.states, p.starts, p.rates = append(p.states, placeholder(1+i)), append(p.starts, write(state.Start)), append(p.rates, write(m.Rates[i]))
		p.sizes = append(p.sizes, strconv.FormatFloat(peaks[i], 'e', 0, 64))
		p.names, p.outputs = append(p.names, state.Name), append(p.outputs, placeholder(1+i))
	}
	for _, time := range m.Breaks {
		p.events = append(p.events, [3]string{write(time), "0", "0"})
	}
	for _, d := range m.Doses {
		if d.Duration == nil {
			p.events = append(p.events, [3]string{write(d.Time), strconv.Itoa(d.State), write(d.Amount)})
		}
	}
	for place, value := range m.Measured() {
		name, text := m.Outputs[place].Name, write(limited(value, e.limits))
		if at := slices.Index(p.names, name); at >= 0 {
			p.outputs[at] = text
		} else {
			p.names, p.outputs = append(p.names, name), append(p.outputs, text)
		}
		p.series = append(p.series, name)
	}
	if p.longest = n.infinity; m.Forced() {
		p.longest = n.number(m.Span / forcedSteps)
	}
	return p
}

// values writes a line for each parameter. One that differs between groups is picked from a list, by its format.
func (e *equations) values(format, list string) (text string) {
	for j := range e.model.Unknowns {
		all := convert.Each(e.groups, func(theta []float64) string { return floatLiteral(theta[j]) })
		value := all[0]
		if slices.Max(all) != slices.Min(all) {
			value = fmt.Sprintf(list, strings.Join(all, ", "))
		}
		text += fmt.Sprintf(format+"\n", placeholder(e.first+j), value)
	}
	return text
}

// columns parts the arguments of model: time, those that solve takes after it, and that of any series.
func (e *equations) columns() (time string, run []string, which string) {
	run, which = slices.Clone(e.variables[1:]), "0"
	if at := len(e.model.Settings); series.Several(e.data) {
		which = run[at]
		run = slices.Delete(run, at, at+1)
	}
	return e.variables[0], run, which
}

func joined(items []string) string { return strings.Join(items, ", ") }

const pythonFollow = `def _follow(rates, origin, start, events, times, sizes, longest):
    """The states at some times. Each event is a time at which the rates jump, and an amount to add to a state."""
    states = np.full((len(start), times.size), np.nan)
    for way in (-1, 1):
        ahead = way*(times - origin) >= 0
        if not start or not ahead.any():
            continue
        now, y, last = origin, np.array(start, dtype=float), way*np.max(way*times[ahead])
        for stop in sorted({last, *(e[0] for e in events if way*origin <= way*e[0] <= way*last)}, reverse=way < 0):
            if stop != now:
                path = integrate.solve_ivp(rates, (now, stop), y, method='LSODA', args=((now + stop)/2,), dense_output=True,
                                           rtol=1e-10, atol=1e-14*np.array(sizes), max_step=longest)
                within = (way*(times - now) >= 0) & (way*(path.t[-1] - times) >= 0)
                if within.any():
                    states[:, within] = path.sol(times[within])
                if not path.success:
                    break
                now, y = stop, path.y[:, -1].copy()
            for time, state, amount in events:
                if time == stop and way > 0:
                    y[state] += amount
            states[:, times == stop] = y[:, None]
    return states


`

func (e *equations) python() string {
	p := e.parts(e.pythonNotation())
	if e.data.Groups != nil {
		p.arguments = append(p.arguments, "group")
	}
	t, phase := placeholder(0), placeholder(e.model.Phase())
	events := convert.Each(p.events, func(event [3]string) string { return "(" + joined(event[:]) + ")" })
	text := "def solve(" + joined(p.arguments) + "):\n    \"\"\"Every state and series at some times, by name.\"\"\"\n"
	text += fmt.Sprintf("    %s = np.atleast_1d(np.asarray(%[1]s, dtype=float))\n", t) + e.values("    %s = %s", "[%s][int(group)]")
	text += fmt.Sprintf("\n    def rates(%s, _y, %s):\n        [%s] = _y\n        return [%s]\n\n", t, phase, joined(p.states), joined(p.rates))
	text += fmt.Sprintf("    [%s] = _follow(rates, %s, [%s], [%s], %s, [%s], %s)\n",
		joined(p.states), floatLiteral(e.model.Origin), joined(p.starts), joined(events), t, joined(p.sizes), p.longest)
	for i, name := range p.names {
		p.outputs[i] = strconv.QuoteToASCII(name) + ": " + p.outputs[i]
	}
	text += "    return {" + joined(p.outputs) + "}\n"
	time, run, which := e.columns()
	model := fmt.Sprintf("\n\ndef model(%s):\n    columns = np.broadcast_arrays(%s)\n", joined(e.variables), joined(append([]string{time, which}, run...)))
	model += "    rows = np.array([np.ravel(column) for column in columns], dtype=float).T\n    y = np.full(len(rows), np.nan)\n" +
		"    for track in np.unique(rows[:, 1:], axis=0):\n        own = (rows[:, 1:] == track).all(axis=1)\n" +
		"        y[own] = solve(rows[own, 0], *track[1:])[[" + joined(convert.Each(p.series, strconv.QuoteToASCII)) + "][int(track[0])]]\n" +
		"    return y.reshape(columns[0].shape)\n"
	return e.comments("#") + pythonHead(pythonFollow+text) + pythonFollow + e.namedBeside(text, p.names, pythonKeywords) + model
}

// namedBeside is named for code that has some names in quotes, which are no words of the code.
func (e *equations) namedBeside(code string, quoted []string, keywords string) string {
	var hide, show []string
	for i, name := range quoted {
		mark := "\x01" + strconv.Itoa(i) + "\x01"
		hide, show = append(hide, strconv.QuoteToASCII(name), mark), append(show, mark, strconv.QuoteToASCII(name))
	}
	return strings.NewReplacer(show...).Replace(e.named(strings.NewReplacer(hide...).Replace(code), keywords))
}

// rFollow needs no package. Its rule is the linearly implicit Euler's, extrapolated to order 6, which suits stiff
// systems too.
const rFollow = `.advance <- function(rates, from, to, y, sizes, longest) {
  phase <- (from + to)/2
  h <- to - from
  while (from != to) {
    h <- sign(h)*min(abs(h), longest)
    end <- if (abs(h) >= abs(to - from)) to else from + h
    if (end == from || anyNA(y)) return(y*NaN)
    f <- rates(from, y, phase)
    d <- 1e-8*(abs(y) + 1e-4*sizes)
    J <- matrix(sapply(seq_along(y), function(j) (rates(from, replace(y, j, y[j] + d[j]), phase) - f)/d[j]), length(y))
    for (n in 1:6) {
      step <- (end - from)/n
      W <- tryCatch(base::solve(diag(length(y)) - step*J, tol = 0), error = function(e) J*NaN)
      z <- 0*y
      for (i in 1:n) z <- z + step*drop(W %*% rates(from + i*step, y + z, phase))
      row <- list(z)
      for (k in seq_len(n - 1)) row[[k + 1]] <- row[[k]] + (row[[k]] - above[[k]])*(n - k)/k
      above <- row
    }
    excess <- max(abs(row[[6]] - row[[5]])/(abs(y) + abs(row[[6]]) + 1e-4*sizes))/1e-10
    if (!is.finite(excess)) excess <- 1e6
    h <- (end - from)*min(4, max(0.1, 0.9*excess^(-1/6)))
    if (excess <= 1) {
      from <- end
      y <- y + row[[6]]
    }
  }
  y
}

# The states at some times. Each event is a time at which the rates jump, a state from 0, and an amount to add to it.
.follow <- function(rates, origin, start, events, times, sizes, longest) {
  events <- matrix(as.numeric(events), nrow = 3)
  states <- matrix(NaN, length(start), length(times))
  for (way in c(-1, 1)) {
    ahead <- times[which(way*(times - origin) >= 0)]
    due <- events[1, way*(events[1, ] - origin) >= 0 & way*events[1, ] <= max(way*ahead, -Inf)]
    now <- origin
    y <- start
    for (stop in if (length(y)) sort(unique(c(ahead, due)), decreasing = way < 0)) {
      y <- .advance(rates, now, stop, y, sizes, longest)
      now <- stop
      for (e in which(events[1, ] == stop & way > 0)) y[events[2, e] + 1] <- y[events[2, e] + 1] + events[3, e]
      states[, which(times == stop)] <- y
    }
  }
  states
}

`

func (e *equations) r() string {
	p := e.parts(e.rNotation())
	if e.data.Groups != nil {
		p.arguments = append(p.arguments, "group")
	}
	t, phase := placeholder(0), placeholder(e.model.Phase())
	unpack := func(format string) (text string) {
		for i, state := range p.states {
			text += fmt.Sprintf(format, state, i+1)
		}
		return text
	}
	body := e.values("  %s <- %s", "c(%s)[group + 1]")
	body += fmt.Sprintf("  .rates <- function(%s, .y, %s) {\n%s    c(%s)\n  }\n", t, phase, unpack("    %s <- .y[%d]\n"), joined(p.rates))
	events := convert.Each(p.events, func(event [3]string) string { return joined(event[:]) })
	body += fmt.Sprintf("  .y <- .follow(.rates, %s, c(%s), c(%s), %s, c(%s), %s)\n%s",
		tree.Decimal(e.model.Origin), joined(p.starts), joined(events), t, joined(p.sizes), p.longest, unpack("  %s <- .y[%d, ]\n"))
	for i, name := range p.names {
		p.outputs[i] = strconv.QuoteToASCII(name) + " = " + p.outputs[i]
	}
	text := "solution <- function(" + joined(p.arguments) + ") {\n" + body + "  data.frame(" + joined(p.outputs) + ", check.names = FALSE)\n}\n"
	time, run, which := e.columns()
	settings := ""
	for j := range run {
		settings += fmt.Sprintf(", rows[own[1], %d]", 3+j)
	}
	model := fmt.Sprintf("\nmodel <- function(%s) {\n  rows <- cbind(%s)\n", joined(e.variables), joined(append([]string{"as.numeric(" + time + ")", which}, run...)))
	model += "  y <- rep(NaN, nrow(rows))\n  for (own in split(seq_along(y), apply(rows[, -1, drop = FALSE], 1, paste, collapse = \" \"))) {\n" +
		"    y[own] <- solution(rows[own, 1]" + settings + ")[[c(" + joined(convert.Each(p.series, strconv.QuoteToASCII)) + ")[rows[own[1], 2] + 1]]]\n  }\n  y\n}\n"
	return e.comments("#") + definitions(rHelpers, "%s <- %s\n", text) + rFollow + "# Every state and series at some times.\n" +
		e.namedBeside(text, p.names, rKeywords) + model
}

// latex writes the equations as they were typed, and then the values. It needs amsmath.
func (e *equations) latex() string {
	m := e.model
	e.variables = convert.Each(e.parameters[:e.first], func(p registry.Parameter) string { return p.Name })
	e.parameters = e.parameters[e.first:]
	var lines []string
	for i, state := range m.States {
		lines = append(lines, `\frac{d`+mathName(e.variables[1+i])+"}{d"+mathName(m.TimeName)+"} = "+e.mathematics(state.Rate))
	}
	for _, output := range m.Outputs {
		if output.Value.Op != tree.Variable || output.Value.Name != output.Name {
			lines = append(lines, mathName(output.Name)+" = "+e.mathematics(output.Value))
		}
	}
	for i, state := range m.States {
		lines = append(lines, mathName(e.variables[1+i])+"("+mathNumber(m.Origin)+") = "+e.mathematics(state.Start))
	}
	for _, d := range m.Doses {
		line := mathName(e.variables[1+d.State]) + ` \mathrel{+}= ` + e.mathematics(d.Amount) + ` \text{ at } ` + e.mathematics(d.Time)
		if d.Duration != nil {
			line += ` \text{ over } ` + e.mathematics(d.Duration)
		}
		lines = append(lines, line)
	}
	for j, p := range e.parameters {
		values := slices.Compact(convert.Each(e.groups, func(theta []float64) string { return mathNumber(theta[j]) }))
		if len(values) > 1 {
			values = convert.Each(e.groups, func(theta []float64) string { return mathNumber(theta[j]) })
		}
		lines = append(lines, mathName(p.Name)+" = "+strings.Join(values, `, \; `))
	}
	return e.display(lines)
}
