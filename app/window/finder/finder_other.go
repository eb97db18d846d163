//go:build !(darwin && cgo)

package finder

func listen() {}
