package chart_test

import (
	"fmt"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/registry"
)

func Example() {
	data := &registry.Data{X: [][]float64{{1, 2, 3}}, Y: []float64{2, 4, 8}}
	picture, frame := chart.Curves(chart.Fits{Data: data}).Image(400, 300, 2, chart.Light(), chart.View{LogY: true})
	fmt.Println(picture.Bounds().Size())

	left, top := frame.Place(2, 4)
	point, _ := frame.Pick(left+3, top, 10)
	fmt.Println(point.Index, point.X, point.Y)
	// Output:
	// (800,600)
	// 1 2 4
}
