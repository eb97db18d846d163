// Package manual has only tests, which hold README.md and the pages under docs/ to what the program does.
// docs/reference/building.md lists what they check.
package manual
