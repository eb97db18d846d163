package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

const standardInput = "-"

func nameOf(path string) string {
	if path == standardInput {
		return "standard input"
	}
	return path
}

// readable says why the file at path cannot be opened, or returns nil.
func readable(path string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return nil
}

// input is the flags that say how to read a file, and which of its rows and columns to take.
type input struct {
	choice       table.Choice
	y            []string           // check puts them in choice
	roles        map[string]*string // and these
	options      table.Options
	exclude      []string
	xRange       string
	subjects     analysis.Subjects
	reference    string
	analysis     string
	layout, grid string

	isSaved        bool         // the table goes into a .pith file, where any column may come to name groups
	excluded       [][2]int     // runs of lines
	referenceTable *table.Table // read once for a whole batch
}

func (in *input) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&in.choice.X, "x", "x", nil, "take x from `COL`, or from such as log10(COL); repeat it for x1, x2, …")
	flags.StringArrayVarP(&in.y, "y", "y", nil, "take y from `COL`, or from such as COL-blank; repeat it for replicates")
	columnFlags := []string{"x", "y", "group"}
	in.roles = map[string]*string{}
	for _, role := range table.Roles() {
		in.roles[role.Key] = flags.String(role.Flag, "", role.Help)
		columnFlags = append(columnFlags, role.Flag)
	}
	flags.BoolVar(&in.choice.Sample, "sample", false, "rank the distribution of y; a typed formula is then a density in x")
	flags.BoolVar(&in.choice.Sequence, "sequence", false, "rank y as a sequence of symbols, whatever it holds")
	flags.StringVar(&in.choice.Group, "group", "", "rank the rows of each value of `COL` on their own")
	flags.StringVar(&in.options.Sheet, "sheet", "", "read this `SHEET` of a workbook, by name or position")
	flags.StringVar(&in.analysis, "analysis", "", "take the analysis of this `NAME` from a saved project")
	flags.StringVar(&in.layout, "layout", "", "read a plate, whose wells hold what `FILE` says")
	flags.StringVar(&in.grid, "grid", "", "take grid `N` of a plate's file, or all for a day each")
	flags.StringArrayVar(&in.options.Missing, "missing", nil, "a `VALUE` that means no value, such as -99.99 (repeatable)")
	flags.StringVar((*string)(&in.options.Decimal), "decimal", "", "the decimal `MARK`, if the file leaves it open: point or comma")
	flags.StringVar((*string)(&in.options.DateOrder), "date-order", "", "the `ORDER` of dates, if the file leaves it open: dmy, mdy or ymd")
	flags.StringSliceVar(&in.exclude, "exclude", nil, "leave out these `LINES` of the file, such as 5,12-14")
	flags.StringVar(&in.xRange, "range", "", "use only the rows with x in `LOW:HIGH`; either end may be left out")
	flags.StringVar(&in.reference, "reference", "", "measure each fit against the true curve in `FILE`")
	complete(command, "decimal", string(table.DecimalPoint), string(table.DecimalComma))
	complete(command, "date-order", string(table.DayFirst), string(table.MonthFirst), string(table.YearFirst))
	for _, flag := range columnFlags {
		completeWith(command, flag, func(paths []string) (names []string) {
			t := in.glance(paths)
			for i := range t.Columns {
				names = append(names, t.Columns[i].Name)
			}
			return names
		})
	}
	completeWith(command, "sheet", func(paths []string) []string { return in.glance(paths).Sheets })
}

// glance reads the first file for completion, if that will be quick. Otherwise the table is empty.
func (in *input) glance(paths []string) *table.Table {
	if len(paths) > 0 {
		if info, err := os.Stat(paths[0]); err == nil && info.Mode().IsRegular() && info.Size() < 16<<20 {
			if t, err := table.ReadFile(context.Background(), paths[0], in.options); err == nil {
				return t
			}
		}
	}
	return &table.Table{}
}

func (in *input) check(paths []string) error {
	if at := slices.Index(paths, standardInput); at >= 0 && (slices.Contains(paths[at+1:], standardInput) || in.reference == standardInput) {
		return badCall("standard input can be read only once")
	}
	if in.grid != "" && in.layout == "" {
		return badCall("--grid needs --layout")
	}
	if len(in.y) > 0 {
		in.choice.Y, in.choice.Replicates = in.y[0], in.y[1:]
	}
	for role, name := range in.roles {
		word := analysis.Subjects(strings.ToLower(*name))
		if role == table.Subject && (word == analysis.SeekSubjects || word == analysis.NoSubjects) {
			in.subjects = word
		} else if *name != "" {
			in.choice = in.choice.With(role, *name)
		}
	}
	for _, run := range in.exclude {
		first, last, isRun := strings.Cut(run, "-")
		if !isRun {
			last = first
		}
		from, err1 := strconv.Atoi(strings.TrimSpace(first))
		to, err2 := strconv.Atoi(strings.TrimSpace(last))
		if err1 != nil || err2 != nil || from < 1 || to < from {
			return badCall("--exclude takes lines of the file, such as 5,12-14, not %q", run)
		}
		in.excluded = append(in.excluded, [2]int{from, to})
	}
	return in.options.Validate()
}

func (in *input) changesSaved() bool {
	return !reflect.ValueOf(in.choice).IsZero() || len(in.exclude) > 0 || in.xRange != "" || in.reference != "" || in.subjects != "" || in.layout != ""
}

// load reads a file and lays the flags over it. If the file is a saved analysis, it returns that too.
func (in *input) load(ctx context.Context, reg *registry.Registry, path string, stdin io.Reader) (analysis.Setup, *analysis.Result, error) {
	setup, saved, err := in.read(ctx, reg, path, stdin)
	if err != nil {
		return setup, nil, err
	}
	if setup, err = in.layOut(setup); err != nil {
		return setup, nil, err
	}
	if in.subjects != "" {
		setup.Subjects, setup.Columns = in.subjects, setup.Columns.With(table.Subject, table.None)
	}
	if setup, err = in.leaveOut(setup); err != nil || in.reference == "" {
		return setup, saved, err
	}
	if in.referenceTable == nil {
		options := in.options
		options.Sheet = ""
		if in.referenceTable, err = readTable(ctx, in.reference, stdin, options); err != nil {
			return setup, nil, err
		}
	}
	setup, err = setup.WithReference(in.referenceTable)
	return setup, saved, err
}

func readTable(ctx context.Context, path string, stdin io.Reader, options table.Options) (*table.Table, error) {
	if path == standardInput {
		return table.Read(ctx, stdin, nameOf(path), options)
	}
	return table.ReadFile(ctx, path, options)
}

func (in *input) read(ctx context.Context, reg *registry.Registry, path string, stdin io.Reader) (setup analysis.Setup, opened *analysis.Result, err error) {
	var whole project.Project
	isSaved := path != standardInput && saved.Is(path)
	if isSaved {
		whole, err = project.Open(ctx, reg, path)
	} else if path == standardInput {
		buffered := bufio.NewReader(stdin)
		stdin, isSaved = buffered, saved.Begins(buffered)
		if isSaved {
			whole, err = project.Read(ctx, reg, buffered, nameOf(path))
		}
	}
	if err != nil {
		return setup, nil, err
	}
	if in.analysis != "" && !isSaved {
		return setup, nil, badCall("%s is not a saved project, so --analysis does not apply", nameOf(path))
	} else if in.analysis != "" {
		if whole, err = whole.Named(in.analysis); err != nil {
			return setup, nil, fmt.Errorf("%s: %w", nameOf(path), err)
		}
	}
	t := whole.BareTable()
	if isSaved && t == nil {
		if opened, err = whole.First(); err != nil {
			return setup, nil, fmt.Errorf("%s: %w", nameOf(path), err)
		}
		setup, err = in.rechoose(opened.Setup, path)
		return setup, opened, err
	}
	if t == nil {
		options := in.options
		options.Wanted, options.OnlyWanted = in.choice, !in.isSaved
		if in.layout != "" {
			options.Plate, options.Wanted = table.SurelyPlate, table.Choice{}
		}
		if t, err = readTable(ctx, path, stdin, options); err != nil {
			return setup, nil, err
		}
	}
	setup, err = analysis.NewSetup(t, in.choice)
	setup.Options = in.options
	return setup, nil, err
}

// rechoose changes those columns of a saved setup that the flags name, and keeps the others.
func (in *input) rechoose(setup analysis.Setup, path string) (_ analysis.Setup, err error) {
	if !reflect.ValueOf(in.options).IsZero() {
		return setup, badCall("%s holds a table that has been read already, so --sheet, --missing, --decimal and --date-order do not apply", nameOf(path))
	}
	choice, old := in.choice, setup.Columns
	if _, absent := setup.Table.Find(choice.Group); absent == nil {
		choice.Group = "" // only a calculated one is still to be made
	}
	if reflect.ValueOf(choice).IsZero() {
		return setup, nil
	}
	if choice.Y != "" {
		old = setup.Table.WithoutOwnBars(old, old.Y)
	}
	if setup.Table, setup.Columns, err = setup.Table.Choose(withRest(choice, old)); !slices.Equal(setup.Columns.X, old.X) {
		setup.XRange, setup.Reference = nil, nil
	} else if setup.Columns.Y != old.Y {
		setup.Reference = nil
	}
	return setup, err
}

// withRest fills in what a choice leaves open from an earlier selection.
func withRest(choice table.Choice, old table.Selection) table.Choice {
	position := func(column int) string { return strconv.Itoa(column + 1) }
	if choice.Y == "" {
		choice.Y = position(old.Y)
		for _, y := range old.Replicates {
			choice.Replicates = append(choice.Replicates, position(y))
		}
	}
	if choice.Sequence {
		return choice
	}
	if choice.Sample = choice.Sample || old.Sample && len(choice.X) == 0; choice.Sample {
		old = old.AsSample()
	} else {
		old = old.With(table.Count, table.None)
	}
	for role, column := range old.Roles {
		choice = choice.With(role, cmp.Or(choice.Roles[role], position(column)))
	}
	if len(choice.X) == 0 {
		for _, x := range old.X {
			choice.X = append(choice.X, position(x))
		}
	}
	return choice
}

// leaveOut applies --exclude and --range.
func (in *input) leaveOut(setup analysis.Setup) (analysis.Setup, error) {
	if setup.Columns.Sequence && (len(in.excluded) > 0 || in.xRange != "") {
		return setup, badCall("%s is a sequence, so --exclude and --range do not apply", setup.Name())
	}
	for _, run := range in.excluded {
		lines := setup.Table.Lines
		first, _ := slices.BinarySearch(lines, int32(min(run[0], math.MaxInt32)))
		var rows []int32
		for row := first; row < len(lines) && int(lines[row]) <= run[1]; row++ {
			rows = append(rows, int32(row))
		}
		if len(rows) == 0 {
			return setup, badCall("%s has no row of data on line %d to exclude", setup.Name(), run[0])
		}
		setup.Excluded = slices.Concat(setup.Excluded, rows)
		slices.Sort(setup.Excluded)
		setup.Excluded = slices.Compact(setup.Excluded)
	}
	if in.xRange != "" {
		within, err := parseRange(in.xRange, setup.XAxis())
		if err != nil {
			return setup, err
		}
		setup.XRange = &within
	}
	return setup, nil
}

// parseRange reads LOW:HIGH. A time has colons of its own, so every colon is tried as the middle.
func parseRange(text string, axis *table.Axis) (registry.Interval, error) {
	end := func(text string, open float64) (float64, error) {
		if strings.TrimSpace(text) == "" {
			return open, nil
		}
		return analysis.ParseX(text, axis)
	}
	for at := range len(text) {
		if text[at] != ':' {
			continue
		}
		low, err1 := end(text[:at], math.Inf(-1))
		high, err2 := end(text[at+1:], math.Inf(1))
		if err1 == nil && err2 == nil && low <= high {
			return registry.Interval{Low: low, High: high}, nil
		}
	}
	if axis != nil && !axis.Clock {
		return registry.Interval{}, badCall("--range takes LOW:HIGH, such as 2024-01-01:2024-06-30, not %q", text)
	}
	return registry.Interval{}, badCall("--range takes LOW:HIGH, such as 0:10, not %q", text)
}

// split gives a setup for each group of --group, or else the setup itself.
func (in *input) split(setup analysis.Setup) ([]analysis.Setup, error) {
	if in.choice.Group == "" {
		return []analysis.Setup{setup}, nil
	}
	column, err := setup.Table.Find(in.choice.Group)
	if err != nil {
		return nil, err
	}
	var parts []analysis.Setup
	for _, group := range setup.Table.Groups(column) {
		setup.Group = &group
		parts = append(parts, setup)
	}
	return parts, nil
}

// otherColumns names the columns that might have been meant, if x or y was left to its default.
func (in *input) otherColumns(setup analysis.Setup) string {
	const most = 8
	taken := setup.Columns.Used()
	if setup.Joint != nil {
		taken = append(taken, setup.Joint.Column)
	}
	taken = append(taken, setup.Table.BarsOfX(setup.Columns)) // which has a remark of its own
	var others []string
	for i := range setup.Table.Columns {
		if column := &setup.Table.Columns[i]; column.Numeric() && !column.Index && !column.Hidden && !slices.Contains(taken, i) {
			others = append(others, prose.Shorten(column.Name, 30))
		}
	}
	if len(others) == 0 || setup.Plate() != nil || in.choice.Y != "" && (len(in.choice.X) > 0 || setup.Columns.Sample) {
		return ""
	}
	if len(others) > most {
		others = append(others[:most-1], "and "+prose.Count(len(others)-most+1, "other"))
	}
	if setup.Columns.Sample {
		return "--y can also take " + strings.Join(others, ", ") + "."
	}
	return "--x, --y and --sigma can also take " + strings.Join(others, ", ") + "."
}
