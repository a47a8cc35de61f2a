package interp

import "strings"

// adapter calls a method handle as if it had another type.
type adapter struct {
	handle      *handle
	params      []string
	conversions []argumentConversion
	result      conversion // nil if the result needs none
}

// conversion changes a value's type: by a cast, widening, boxing or unboxing.
type conversion func(*vm, value) (value, error)

type argumentConversion struct {
	position int
	convert  conversion
}

// newAdapter returns an adapter that takes params, and checks that they are of the
// narrower types in checked. It reports false if no conversion exists.
func newAdapter(h *handle, params, checked []string, result string) (*adapter, bool) {
	if len(params) != len(h.params) || len(checked) != len(params) {
		return nil, false
	}
	a := &adapter{handle: h, params: params}
	for i := range params {
		for _, types := range [][2]string{{params[i], checked[i]}, {checked[i], h.params[i]}} {
			convert, ok := converter(types[0], types[1])
			if !ok {
				return nil, false
			}
			if convert != nil {
				a.conversions = append(a.conversions, argumentConversion{i, convert})
			}
		}
	}
	var ok bool
	a.result, ok = converter(h.result, result)
	return a, ok
}

// call may overwrite args.
func (a *adapter) call(vm *vm, args []value) (value, error) {
	for _, c := range a.conversions {
		if err := args[c.position].assign(c.convert(vm, args[c.position])); err != nil {
			return value{}, err
		}
	}
	result, err := vm.callHandle(a.handle, args)
	if err != nil || a.result == nil {
		return result, err
	}
	return a.result(vm, result)
}

var boxTypes = map[string]string{
	"Z": "Ljava/lang/Boolean;", "B": "Ljava/lang/Byte;", "C": "Ljava/lang/Character;", "S": "Ljava/lang/Short;",
	"I": "Ljava/lang/Integer;", "J": "Ljava/lang/Long;", "F": "Ljava/lang/Float;", "D": "Ljava/lang/Double;",
}

// converter returns the conversion between two types, which is nil if nothing changes.
func converter(from, to string) (conversion, bool) {
	fromPrimitive, toPrimitive := len(from) == 1, len(to) == 1
	switch {
	case from == to || to == "V" || to == objectType && !fromPrimitive:
		return nil, true
	case from == "V":
		return func(*vm, value) (value, error) { return value{}, nil }, true
	case fromPrimitive && toPrimitive:
		return func(_ *vm, v value) (value, error) { return widen(v, from, to), nil }, widens(from, to)
	case fromPrimitive:
		return boxer(from, caster(to)), true
	case toPrimitive:
		return unboxer(to), true
	}
	return caster(to), true
}

func widens(from, to string) bool {
	targets := map[string]string{"B": "SIJFD", "S": "IJFD", "C": "IJFD", "I": "JFD", "J": "FD", "F": "D"}
	return from == to || strings.Contains(targets[from], to)
}

func widen(v value, from, to string) value {
	switch {
	case from == to:
		return v
	case from == "F":
		return doubleValue(float64(v.float()))
	case from != "J":
		v.bits = int64(v.int())
	}
	switch to {
	case "F":
		return floatValue(float32(v.bits))
	case "D":
		return doubleValue(float64(v.bits))
	}
	return v
}

func caster(to string) conversion {
	var target *class
	return func(vm *vm, v value) (_ value, err error) {
		if v.ref == nil {
			return v, nil
		}
		if target == nil {
			if target, err = vm.load(to); err != nil {
				return value{}, err
			}
		}
		return v, vm.checkCast(v.ref, target)
	}
}

func boxer(from string, then conversion) conversion {
	var valueOf *method
	return func(vm *vm, v value) (_ value, err error) {
		if valueOf == nil {
			box := boxTypes[from]
			if valueOf, err = vm.libraryMethod(box, member{"valueOf", "(" + from + ")" + box}); err != nil {
				valueOf = nil
				return value{}, err
			}
		}
		if v, err = vm.call(valueOf, v); err != nil {
			return value{}, err
		}
		return then(vm, v)
	}
}

func unboxer(to string) conversion {
	var content *field // of the last kind of box that was met
	return func(vm *vm, v value) (value, error) {
		if v.ref == nil {
			return value{}, vm.throwf("NullPointerException", "Attempt to unbox a null object reference to %s", javaName(to))
		}
		if c := v.ref.class; content == nil || content.class != c {
			content = nil
			for primitive, box := range boxTypes {
				if c.descriptor == box && widens(primitive, to) {
					content = c.fields[member{"value", primitive}]
				}
			}
			if content == nil {
				return value{}, vm.throwf("ClassCastException", "%s cannot be cast to %s", c, javaName(boxTypes[to]))
			}
		}
		return widen(v.ref.get(content), content.signature, to), nil
	}
}
