package table_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pithfit/pith/app/table"
)

func Example() {
	const pasted = "Cooling run\nTime;Temperature\nmin;°C\n0;90,5\n5;n/a\n10;61,25\n"
	t, err := table.ReadText(context.Background(), pasted, "clipboard", table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	selection, err := t.Select(table.Choice{Y: "temperature"})
	if err != nil {
		log.Fatal(err)
	}
	extract, err := t.Extract(selection)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Columns[selection.Y].Label(), extract.Data.Y)
	fmt.Println(extract.Skipped)
	// Output:
	// Temperature (°C) [90.5 61.25]
	// [{5 Temperature is "n/a"}]
}
