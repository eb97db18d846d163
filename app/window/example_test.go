package window_test

import (
	"errors"
	"fmt"
	"log"

	"fyne.io/fyne/v2/test"

	"github.com/pithfit/pith/app/window"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// A program with classes of its own adds them to the registry, and calls Run.
func ExampleNew() {
	var reg registry.Registry
	if err := errors.Join(models.Register(&reg), scoring.Register(&reg)); err != nil {
		log.Fatal(err)
	}
	w := window.New(test.NewApp(), window.Options{Registry: &reg})
	fmt.Println(w.Title())
	// Output: Pith
}
