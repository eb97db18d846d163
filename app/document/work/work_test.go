package work_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/pithfit/pith/app/document/work"
)

func TestOnlyTheLatestJobReports(t *testing.T) {
	queue := make(chan func(), 8)
	shop := work.NewShop(func(f func()) { queue <- f })
	ctx, closeAll := context.WithCancel(t.Context())
	defer closeAll()
	lane := shop.Lane(ctx)
	var got []string
	run := func(job func() string) {
		work.Start(lane, func(context.Context) (string, error) { return job(), nil }, func(text string, err error) {
			got = append(got, fmt.Sprint(text, err))
		})
	}
	settle := func() {
		for !shop.Idle() {
			(<-queue)()
		}
	}
	run(func() string { return "stale" })
	run(func() string { return "latest" })
	settle()
	run(func() string { panic("broken") })
	settle()
	run(func() string { return "closed" })
	closeAll()
	settle()
	if want := []string{"latest<nil>", "failed unexpectedly: broken"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
