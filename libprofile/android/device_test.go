package android_test

import (
	"testing"

	"github.com/artprof/artprof/libprofile/android"
)

func TestKeepsRuntimeImage(t *testing.T) {
	for _, c := range []struct {
		api    int
		module int64
		want   bool
	}{
		{30, 0, false}, {33, 331813010, false}, {33, 340800000, true}, {33, 360000000, true}, {33, 0, true},
		{34, 340090000, true}, {34, 0, true}, {34, 350800000, false}, {35, 0, false},
	} {
		if got := android.KeepsRuntimeImage(c.api, c.module); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
