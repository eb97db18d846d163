package export

import (
	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/significance"
)

// testFields are what --tests adds. tests may be nil.
func testFields(tests *analysis.Tests) object {
	if tests == nil {
		return nil
	}
	fields := func(t significance.Test) object {
		return object{{"method", t.Method}, {"statistic", t.Statistic}, {"df", t.Extra}, {"residual_df", t.Residual}, {"p", t.P}}
	}
	sharing := convert.Each(tests.Sharing, func(t analysis.SharingTest) object {
		return append(object{{"parameter", t.Parameter}}, fields(t.Test)...)
	})
	nested := convert.Each(tests.Nested, func(t analysis.NestedTest) object {
		return append(object{{"simple", t.Simple.ID}, {"full", t.Full.ID}, optional("irregular", t.Irregular)}, fields(t.Test)...)
	})
	contrasts := convert.Each(tests.Contrasts, func(c answer.Contrast) object {
		return append(estimateObject(c.Estimate), object{{"of", c.Of}, {"over", c.Over}, {"ratio", c.IsRatio}}...)
	})
	return object{{"tests", object{{"sharing", sharing}, {"nested", nested}, {"contrasts", contrasts}, optional("notes", tests.Remarks)}}}
}
