// Package look is Pith's theme for Fyne.
package look

import (
	"image/color"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/chart"
)

// The themes. The empty name follows the system.
const (
	Light = "light"
	Dark  = "dark"
)

// Colours that Fyne has no name for.
const (
	Card     fyne.ThemeColorName = "pithCard"
	Faint                        = theme.ColorNamePlaceHolder
	Trouble  fyne.ThemeColorName = "pithTrouble" // behind an error
	Question fyne.ThemeColorName = "pithQuestion"
	DataBits fyne.ThemeColorName = "pithDataBits"
	Veil     fyne.ThemeColorName = "pithVeil" // over what is out of date
	None     fyne.ThemeColorName = "pithNone"
)

// Theme is Pith's theme: Fyne's, a little denser, in the colours of the plots.
type Theme struct {
	Name string
}

// Color gives a colour in the light or the dark variant.
func (l Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch l.Name {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	either := func(light, dark uint32) color.Color {
		if variant == theme.VariantDark {
			light = dark
		}
		return color.NRGBA{R: uint8(light >> 24), G: uint8(light >> 16), B: uint8(light >> 8), A: uint8(light)}
	}
	switch name {
	case theme.ColorNameBackground:
		return either(0xf1f3f6ff, 0x121519ff)
	case theme.ColorNameOverlayBackground:
		return either(0xffffffff, 0x20252dff)
	case Card, theme.ColorNameHeaderBackground:
		return either(0xffffffff, 0x1c2027ff)
	case theme.ColorNameMenuBackground:
		return either(0xffffffff, 0x262c35ff)
	case theme.ColorNameInputBackground:
		return either(0xffffffff, 0x232830ff)
	case theme.ColorNameForeground:
		return either(0x1f2630ff, 0xe4e8eeff)
	case Faint:
		return either(0x606a79ff, 0x98a2b0ff)
	case theme.ColorNameDisabled:
		return either(0x7b8593ff, 0x7f8997ff)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return either(0x0072b2ff, 0x56b4e9ff)
	case theme.ColorNameForegroundOnPrimary:
		return either(0xffffffff, 0x0c1b25ff)
	case theme.ColorNameSelection, theme.ColorNameFocus:
		return either(0x0072b224, 0x56b4e938)
	case theme.ColorNameButton:
		return either(0xe4e8eeff, 0x3b4452ff)
	case theme.ColorNameDisabledButton:
		return either(0xe9ecf0ff, 0x22272eff)
	case theme.ColorNameHover:
		return either(0x1f26300d, 0xffffff10)
	case theme.ColorNameSeparator:
		return either(0xe1e5eaff, 0x2d333dff)
	case theme.ColorNameInputBorder:
		return either(0xc9d0d9ff, 0x3c4450ff)
	case theme.ColorNameScrollBar:
		return either(0x1f263055, 0xffffff45)
	case theme.ColorNameScrollBarBackground, None:
		return color.Transparent
	case theme.ColorNameShadow:
		return either(0x1f263030, 0x00000070)
	case theme.ColorNameError:
		return either(0xbb2d1eff, 0xff8a7aff)
	case theme.ColorNameWarning:
		return either(0x9a5500ff, 0xf2b35cff)
	case Trouble:
		return either(0xfde9e6ff, 0x42231fff)
	case Question:
		return either(0xfff3d9ff, 0x3d321aff)
	case Veil:
		return either(0xffffffc8, 0x1c2027c8)
	case DataBits:
		return either(0xaab4c2ff, 0x667283ff)
	}
	return theme.DefaultTheme().Color(name, variant)
}

// Size makes text and padding a little smaller than Fyne's.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameCaptionText:
		return 12
	case theme.SizeNameSubHeadingText:
		return 16
	case theme.SizeNameHeadingText:
		return 30
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNameLineSpacing:
		return 2
	case theme.SizeNameInlineIcon:
		return 18
	}
	return theme.DefaultTheme().Size(name)
}

// Font has a monospace of its own. Fyne rounds the baseline down the screen, which cuts off the underscores and
// descenders of any font that leaves less than a pixel spare beneath them.
func (Theme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace {
		return fyne.NewStaticResource("LiberationMono-Regular.ttf", liberationmonoregular.TTF)
	}
	return theme.DefaultTheme().Font(style)
}

// Icon gives a tree chevrons in place of arrows.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource {
	switch name {
	case theme.IconNameNavigateNext:
		name = theme.IconNameMenuExpand
	case theme.IconNameMoveDown:
		name = theme.IconNameArrowDropDown
	}
	return theme.DefaultTheme().Icon(name)
}

// IsDark reports whether the theme in use is dark.
func IsDark() bool {
	red, _, _, _ := theme.Color(Card).RGBA()
	return red < 0x8000
}

// Chart is the colours of a plot in the theme in use.
func Chart() chart.Theme {
	if IsDark() {
		return chart.Dark()
	}
	return chart.Light()
}
