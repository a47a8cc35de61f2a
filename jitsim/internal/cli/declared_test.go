package cli

import (
	"testing"

	"github.com/artprof/artprof/internal/cmdline"
)

func TestEveryStringHasARole(t *testing.T) {
	for _, err := range cmdline.CheckDeclared(Root(new(int))) {
		t.Error(err)
	}
}
