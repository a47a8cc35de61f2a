package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// factory is a linked invoke-custom. It gets the caller's registers, and which of
// them hold the arguments.
type factory func(r *registers, args []uint16) (value, error)

// callSite is an invoke-custom that is being linked.
type callSite struct {
	dex.CallSite
	from   *class
	params []string
	result string
}

// linkCallSite does the work of the bootstrap methods that compilers use.
func (vm *vm) linkCallSite(from *class, index uint32) (factory, error) {
	f := from.file
	item, _ := f.CallSite(index) // verification has read it
	bootstrap, err := f.MethodHandle(item.Bootstrap)
	signature, signatureErr := f.signature(item.Proto)
	if err := errors.Join(err, signatureErr); err != nil {
		return nil, vm.malformedf("%w", err)
	}
	if bootstrap.Kind != dex.HandleInvokeStatic {
		return nil, vm.malformedf("a bootstrap method is not static")
	}
	site := &callSite{CallSite: item, from: from}
	site.params, site.result = splitSignature(signature)
	id := f.Method(dex.MethodIndex(bootstrap.Member))
	switch name := dex.DotName(f.Type(id.Class)) + "." + f.String(id.Name); strings.TrimPrefix(name, "java.lang.invoke.") {
	case "LambdaMetafactory.metafactory", "LambdaMetafactory.altMetafactory":
		return vm.linkLambda(site)
	case "StringConcatFactory.makeConcatWithConstants", "StringConcatFactory.makeConcat":
		return vm.linkConcat(site)
	default:
		return nil, vm.stopf("%w: the bootstrap method %s", ErrUnsupported, name)
	}
}

// next takes the site's next argument, which must be of the given kind.
func (s *callSite) next(kind dex.ConstantKind, ok *bool) int64 {
	if len(s.Args) == 0 || s.Args[0].Kind != kind {
		*ok = false
		return 0
	}
	bits := s.Args[0].Bits
	s.Args = s.Args[1:]
	return bits
}

// lambdaShape is what the arguments of a metafactory say.
type lambdaShape struct {
	interfaces   []string
	signatures   []string // of the interface's method, then of its bridges
	instantiated string
	body         uint32
}

func (s *callSite) lambdaShape() (shape lambdaShape, ok bool) {
	const serializable, hasMarkers, hasBridges = 1, 2, 4
	f := s.from.file
	ok = true
	signature := func() string {
		text, err := f.signature(dex.ProtoIndex(s.next(dex.ConstMethodType, &ok)))
		ok = ok && err == nil
		return text
	}
	shape.interfaces, shape.signatures = []string{s.result}, []string{signature()}
	shape.body, shape.instantiated = uint32(s.next(dex.ConstMethodHandle, &ok)), signature()
	if len(s.Args) == 0 {
		return shape, ok
	}
	flags := s.next(dex.ConstInt, &ok)
	if flags&serializable != 0 {
		shape.interfaces = append(shape.interfaces, "Ljava/io/Serializable;")
	}
	if flags&hasMarkers != 0 {
		for n := s.next(dex.ConstInt, &ok); n > 0 && ok; n-- {
			shape.interfaces = append(shape.interfaces, f.Type(dex.TypeIndex(s.next(dex.ConstType, &ok))))
		}
	}
	if flags&hasBridges != 0 {
		for n := s.next(dex.ConstInt, &ok); n > 0 && ok; n-- {
			shape.signatures = append(shape.signatures, signature())
		}
	}
	return shape, ok
}

// linkLambda makes a class whose fields are the captured values and whose methods
// forward to the lambda's body.
func (vm *vm) linkLambda(s *callSite) (factory, error) {
	shape, ok := s.lambdaShape()
	if !ok {
		return nil, vm.malformedf("a lambda's call site has the wrong arguments")
	}
	body, err := vm.resolveHandle(s.from, shape.body)
	if err != nil {
		return nil, err
	}
	vm.lambdas++
	c := &class{
		descriptor: fmt.Sprintf("%s$$Lambda$%d;", strings.TrimSuffix(s.from.descriptor, ";"), vm.lambdas),
		access:     dex.Public | dex.Final | dex.Synthetic, library: true, state: initialized, methods: map[member]*method{},
	}
	if err := vm.inherit(c, objectType, shape.interfaces); err != nil {
		return nil, err
	}
	captures := make([]*field, len(s.params))
	for i, descriptor := range s.params {
		captures[i] = &field{member: member{signature: descriptor}, class: c}
		c.place(captures[i])
	}
	checked, _ := splitSignature(shape.instantiated)
	for _, signature := range shape.signatures {
		params, result := splitSignature(signature)
		a, ok := newAdapter(body, slices.Concat(s.params, params), slices.Concat(s.params, checked), result)
		if !ok {
			return nil, vm.malformedf("a lambda's body does not suit %s", signature)
		}
		key := member{s.from.file.String(s.Name), signature}
		c.methods[key] = &method{member: key, class: c, access: dex.Public | dex.Native, library: true, isProxy: true, native: forwarder(a, captures)}
	}
	vm.register(c)
	return vm.lambdaFactory(c, s.params, captures), nil
}

// usualArity is how many arguments fit in a buffer on Go's stack.
const usualArity = 8

func forwarder(a *adapter, captures []*field) native {
	return func(vm *vm, passed args) (value, error) {
		values := make([]value, 0, usualArity)
		for _, f := range captures {
			values = append(values, passed[0].ref.get(f))
		}
		at := 1
		for _, param := range a.params[len(captures):] {
			values = append(values, passed[at])
			if at++; isWide(param) {
				at++
			}
		}
		return a.call(vm, values)
	}
}

func (vm *vm) lambdaFactory(c *class, params []string, captures []*field) factory {
	var shared *object // a lambda that captures nothing is made once
	return func(r *registers, args []uint16) (value, error) {
		if shared != nil {
			return value{ref: shared}, nil
		}
		o, err := vm.newInstance(c)
		if err != nil {
			return value{}, err
		}
		for i, v := range gather(make([]value, 0, usualArity), params, r, args) {
			o.set(captures[i], v)
		}
		if len(captures) == 0 {
			shared, vm.pinned = o, append(vm.pinned, o)
		}
		return value{ref: o}, nil
	}
}

// linkConcat links a string concatenation, as javac emits it for Java 9 and later.
func (vm *vm) linkConcat(s *callSite) (factory, error) {
	const argumentTag, constantTag = "\x01", "\x02"
	f, ok := s.from.file, s.result == stringType
	recipe := strings.Repeat(argumentTag, len(s.params))
	if len(s.Args) > 0 {
		recipe = f.String(dex.StringIndex(s.next(dex.ConstString, &ok)))
	}
	literals := strings.Split(recipe, argumentTag)
	for i, literal := range literals {
		var text strings.Builder
		for j, part := range strings.Split(literal, constantTag) {
			if j > 0 && ok {
				text.WriteString(f.String(dex.StringIndex(s.next(dex.ConstString, &ok))))
			}
			if text.WriteString(part); int64(text.Len()) > vm.config.Limits.Heap/int64(2*len(literals)) {
				return nil, vm.throwf("OutOfMemoryError", "a string constant is too long")
			}
		}
		literals[i] = string(appendUTF16(nil, text.String()))
	}
	if !ok || len(literals) != len(s.params)+1 {
		return nil, vm.malformedf("a concatenation's call site has the wrong arguments")
	}
	return func(r *registers, args []uint16) (value, error) {
		text := []byte(literals[0])
		for i, v := range gather(nil, s.params, r, args) {
			part, err := vm.stringOf(v, s.params[i])
			if err != nil {
				return value{}, err
			}
			if text = append(append(text, part...), literals[i+1]...); int64(len(text)) > vm.config.Limits.Heap {
				break // too much already: the allocation below throws
			}
		}
		return asValue(vm.newString(text))
	}, nil
}

// stringOf returns the UTF-16 of String.valueOf(v).
func (vm *vm) stringOf(v value, descriptor string) ([]byte, error) {
	switch {
	case len(descriptor) > 1:
		descriptor = objectType
	case descriptor == "B" || descriptor == "S":
		descriptor = "I"
	}
	text, err := vm.callStatic(stringType, member{"valueOf", "(" + descriptor + ")" + stringType}, v)
	switch {
	case err != nil:
		return nil, err
	case text.ref == nil:
		return appendUTF16(nil, "null"), nil
	}
	return text.ref.data, vm.checkCast(text.ref, vm.core.string)
}
