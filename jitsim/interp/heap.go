package interp

import (
	"math"
	"slices"

	"github.com/artprof/artprof/jitsim/internal/verify"
)

// Go's collector frees the program's objects. To hold the program to its limit, the
// interpreter counts what it allocates and, when that could have filled the heap,
// measures what is still reachable.

// footprint is about what an object takes in this process.
func footprint(refs, size int64) int64 {
	const header, pointer = 80, 8
	return header + pointer*refs + size
}

// bytesPerStep prices bulk work, such as clearing or copying memory.
const bytesPerStep = 32

// charge accounts for memory that is about to be allocated.
func (vm *vm) charge(cost int64) error {
	if vm.allowance -= cost; vm.allowance < 0 {
		return vm.makeRoom(cost)
	}
	vm.steps += cost / bytesPerStep
	return nil
}

func (vm *vm) allocate(c *class, refs, size int64) (*object, error) {
	if err := vm.charge(footprint(refs, size)); err != nil {
		return nil, err
	}
	o := makeObject(int(refs), int(size))
	o.class, o.holds = c, c.holds
	return o, nil
}

func (vm *vm) newInstance(c *class) (*object, error) {
	o, err := vm.allocate(c, int64(c.numRefs), int64(c.dataSize))
	if c.hasFinalizer && err == nil {
		vm.finalizable = append(vm.finalizable, o)
	}
	return o, err
}

func (vm *vm) newArray(c *class, length int) (*object, error) {
	switch {
	case length < 0:
		return nil, vm.throwf("NegativeArraySizeException", "%d", length)
	case c.holds == storeRef:
		return vm.allocate(c, int64(length), 0)
	}
	return vm.allocate(c, 0, int64(length)<<c.holds.shift())
}

func (vm *vm) newArrayOf(descriptor string, length int) (*object, error) {
	c, err := vm.load(descriptor)
	if err != nil {
		return nil, err
	}
	return vm.newArray(c, length)
}

func (vm *vm) makeRoom(cost int64) error {
	// Finalizers run only in System.gc, where the program expects it.
	free, slack, _ := vm.collect()
	if cost <= free {
		vm.allowance = max(free-cost, slack)
		vm.steps += cost / bytesPerStep
		return nil
	}
	vm.allowance = math.MaxInt64 // for the error itself
	err := vm.throwf("OutOfMemoryError", "Failed to allocate a %d byte allocation with %d free bytes, growth limit %d",
		cost, max(free, 0), vm.config.Limits.Heap)
	vm.allowance = free
	return err
}

// collect measures the heap, clears weak references and gives up the unreachable
// objects that have a finalizer. Slack is how far the heap may pass its limit before
// it is measured again, without which a nearly full heap would take quadratic time.
func (vm *vm) collect() (free, slack int64, dead []*object) {
	// New objects have the mark 0. An older mark cannot survive to be met again,
	// since every collection renews that of each reachable object.
	vm.mark = vm.mark%math.MaxUint8 + 1
	m := marker{mark: vm.mark, weakReference: vm.classes["Ljava/lang/ref/WeakReference;"]}
	vm.dropStaleRegisters()
	vm.visitRoots(&m)
	m.drain()
	for _, reference := range m.weak {
		if referent := reference.refs[0]; referent != nil && referent.mark != m.mark {
			reference.refs[0] = nil
		}
	}
	vm.finalizable = slices.DeleteFunc(vm.finalizable, func(o *object) bool {
		if o.mark != m.mark {
			dead = append(dead, o)
		}
		return o.mark != m.mark
	})
	vm.steps += m.work / 4
	return vm.config.Limits.Heap - m.live, min(m.work+32<<10, vm.config.Limits.Heap/8), dead
}

// visitRoots misses the objects that only a Go variable holds, which Go keeps alive.
func (vm *vm) visitRoots(m *marker) {
	for _, v := range vm.stack[:vm.frames[vm.depth].end] {
		m.visit(v.ref)
	}
	for _, c := range vm.loaded {
		m.visit(c.mirror)
		for _, v := range c.statics {
			m.visit(v.ref)
		}
	}
	for key, o := range vm.interned {
		m.visit(o)
		m.live += int64(len(key))
	}
	for _, o := range vm.pinned {
		m.visit(o)
	}
}

// marker finds the reachable objects.
type marker struct {
	mark          uint8
	weakReference *class // nil if not loaded
	pending, weak []*object
	live, work    int64
}

func (m *marker) visit(o *object) {
	if o != nil && o.mark != m.mark {
		o.mark = m.mark
		m.pending = append(m.pending, o)
	}
}

func (m *marker) drain() {
	for len(m.pending) > 0 {
		o := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		m.live += footprint(int64(len(o.refs)), int64(len(o.data)))
		m.work += 10 + int64(len(o.refs))
		strong := o.refs
		if m.weakReference != nil && o.class.extends(m.weakReference) {
			m.weak, strong = append(m.weak, o), strong[1:] // the referent is its first field
		}
		for _, ref := range strong {
			m.visit(ref)
		}
	}
}

var finalizeMethod = member{"finalize", "()V"}

// systemGC is System.gc. It also runs the finalizers that are due.
func (vm *vm) systemGC() error {
	free, slack, dead := vm.collect()
	vm.allowance = max(free, min(vm.allowance, slack))
	for _, o := range dead {
		_, err := vm.callVirtual(vm.core.object.methods[finalizeMethod], value{ref: o})
		if _, ignored := err.(*thrown); err != nil && !ignored {
			return err
		}
	}
	return nil
}

// dropStaleRegisters clears the references that earlier calls and earlier values
// have left in the register stack, so that they keep nothing alive.
func (vm *vm) dropStaleRegisters() {
	type place struct {
		method *method
		pc     int
	}
	verified, kinds := map[*method]*verify.Method{}, map[place][]verify.Kind{}
	for i := 1; i <= vm.depth; i++ {
		fr := &vm.frames[i]
		m, window := fr.method, vm.stack[vm.frames[i-1].end:fr.end]
		if m.native != nil {
			continue
		}
		if verified[m] == nil {
			verified[m], _ = verify.Check(m.class.file.File, m.def) // it passed before it ran
			vm.steps += 16 * int64(m.code.Len())
		}
		at := place{m, fr.dexPC()}
		if kinds[at] == nil {
			kinds[at] = verified[m].RegistersAt(at.pc)
		}
		for r := range window {
			if r >= len(kinds[at]) || kinds[at][r] != verify.Reference {
				window[r].ref = nil
			}
		}
	}
	clear(vm.stack[vm.frames[vm.depth].end:])
	vm.steps += int64(len(vm.stack) / 8)
}
