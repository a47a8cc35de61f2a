package interp

import (
	"math"

	"github.com/artprof/artprof/jitsim/interp/verify"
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
	return vm.allocate(c, int64(c.numRefs), int64(c.dataSize))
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
	limit := vm.config.Limits.Heap
	free := limit - vm.measureHeap()
	if cost <= free {
		// Measuring a nearly full heap at every allocation would take quadratic time.
		vm.allowance = max(free-cost, limit/8)
		vm.steps += cost / bytesPerStep
		return nil
	}
	vm.allowance = math.MaxInt64
	err := vm.throwf("OutOfMemoryError", "Failed to allocate a %d byte allocation with %d free bytes, growth limit %d", cost, max(free, 0), limit)
	// Leave a catch block enough to print something, unless that keeps being abused.
	if vm.allowance = 0; free > -limit/4 {
		vm.allowance = max(free, limit/64)
	}
	return err
}

// measureHeap returns the size of the reachable objects. Those that only a Go
// variable holds are missed, which does them no harm.
func (vm *vm) measureHeap() (live int64) {
	// New objects have the mark 0. An older mark cannot survive to be met again,
	// since every measurement renews that of each reachable object.
	vm.mark = vm.mark%math.MaxUint8 + 1
	var pending []*object
	visit := func(o *object) {
		if o != nil && o.mark != vm.mark {
			o.mark = vm.mark
			pending = append(pending, o)
		}
	}
	vm.dropStaleRegisters()
	for _, v := range vm.stack[:vm.frames[vm.depth].end] {
		visit(v.ref)
	}
	for _, c := range vm.loaded {
		for _, v := range c.statics {
			visit(v.ref)
		}
	}
	for _, o := range vm.interned {
		visit(o)
		live += int64(len(o.data)) // its key
	}
	for _, o := range vm.pinned {
		visit(o)
	}
	for len(pending) > 0 {
		o := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		live += footprint(int64(len(o.refs)), int64(len(o.data)))
		vm.steps += 1 + int64(len(o.refs)/4)
		for _, ref := range o.refs {
			visit(ref)
		}
	}
	return live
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
	vm.steps += int64(len(vm.stack) / 2)
}
