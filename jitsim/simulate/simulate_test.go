package simulate

import (
	"testing"
	"time"

	"github.com/artprof/artprof/jitsim/jit"
)

func TestTheZeroModelTakesACompileTime(t *testing.T) {
	var m Model
	m.SetCompileTime(time.Second)
	c, err := m.config()
	if err != nil || c.Version != jit.ART16 || c.Warmup != 65535 || c.Costs.Optimized != time.Second {
		t.Errorf("got %+v, %v", c, err)
	}
}
