package main

import (
	"os"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func TestFyneAppAgreesWithTheProgram(t *testing.T) {
	var app struct{ Details struct{ Version, ID string } }
	if _, err := toml.DecodeFile("FyneApp.toml", &app); err != nil {
		t.Fatal(err)
	}
	if app.Details.Version != version {
		t.Errorf("FyneApp.toml has version %s and main.go %s", app.Details.Version, version)
	}
	entry, err := os.ReadFile("assets/packaging/pith.desktop")
	if err != nil || !strings.Contains(string(entry), "Icon="+app.Details.ID) {
		t.Errorf("the menu entry's icon is not %s (%v)", app.Details.ID, err)
	}
}
