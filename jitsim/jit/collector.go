package jit

import (
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

// collector is the runtime in its role as the code cache's owner.
type collector struct{ *Runtime }

// running returns the code that is on some thread's stack.
func (c collector) running() map[task]bool {
	set := map[task]bool{}
	for _, t := range c.threads {
		if t.Stack == nil {
			continue
		}
		for f := range t.Stack {
			if f.Tier >= Fast && f.Tier <= OSR && (f.scope == nil || f.scope.depth == 0) {
				set[task{f.Method, f.Tier}] = true
			}
		}
	}
	return set
}

func (c collector) Sweep() {
	running := c.running()
	free := func(b *body) bool {
		if running[b.task] {
			return false
		}
		c.config.Cache.Free(&b.block)
		return true
	}
	c.zombies = slices.DeleteFunc(c.zombies, free)
	c.resident = slices.DeleteFunc(c.resident, func(m instrumentation.MethodID) bool {
		s := &c.methods[m]
		if s.osr != nil && free(s.osr) {
			s.osr = nil
			c.osrBodies--
		}
		s.resident = s.code != nil || s.osr != nil || s.record != nil
		return !s.resident
	})
}

func (c collector) Poll() {
	for _, m := range c.resident {
		if s := &c.methods[m]; s.code != nil {
			s.polledAt = c.entries(m) + 1
		}
	}
}

func (c collector) Evict() {
	running := c.running()
	for _, m := range c.resident {
		s := &c.methods[m]
		evict := s.code != nil && s.polledAt == c.entries(m)+1 && !running[s.code.task]
		if evict {
			c.stats.Evictions++
			c.replaceCode(m, nil)
		}
		s.polledAt = 0
		idleRecord := s.code == nil && s.record != nil && !s.queued[Optimized] && !s.queued[OSR] && !running[task{m, OSR}]
		if idleRecord {
			c.config.Cache.Free(s.record)
			s.record = nil
			for _, id := range s.sites {
				c.sites[id].clear()
			}
		}
		if evict || idleRecord {
			c.hot[m].counter, s.wasWarm = 1, true
		}
	}
}
