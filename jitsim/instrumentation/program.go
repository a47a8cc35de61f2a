package instrumentation

// MethodID is a method's index in a [Program]. IDs are dense, so per-method
// state lives in slices.
type MethodID int32

// ClassID is a class's index in a [Program].
type ClassID int32

// ThreadID tells the threads of one run apart.
type ThreadID uint32

// Class describes a class or an array type.
type Class struct {
	Descriptor string // such as "Lcom/example/Foo;" or "[I"
	// Platform marks a class that the app does not define: one from the boot
	// class path, a proxy, or a class made at run time for a lambda.
	Platform bool
}

// MethodFlags holds what is known about a method besides its name.
type MethodFlags uint8

// The method flags. A source that cannot tell leaves a flag clear.
const (
	Static MethodFlags = 1 << iota
	Native
	Abstract
	Proxy
	Leaf         // calls nothing, so profiling cannot improve its code
	NoLoops      // known to have no back edge
	NeverCompile // annotated @NeverCompile
)

// Method describes a method.
type Method struct {
	Class     ClassID
	Name      string
	Signature string // such as "(ILjava/lang/String;)V"
	Flags     MethodFlags
	CodeUnits int // length of the bytecode in 16-bit units; 0 if unknown
	Registers int // 0 if unknown
}

// HasBytecode reports whether the method has a body that can be interpreted.
func (m *Method) HasBytecode() bool { return m.Flags&(Native|Abstract|Proxy) == 0 }

// IsClassInitializer reports whether the method is a <clinit>.
func (m *Method) IsClassInitializer() bool { return m.Name == "<clinit>" }

// Program lists the classes and methods that a run has met so far. It only
// grows, so an ID stays valid for the whole run.
type Program struct {
	Classes []Class
	Methods []Method
}

// AddClass appends c and returns its ID.
func (p *Program) AddClass(c Class) ClassID {
	p.Classes = append(p.Classes, c)
	return ClassID(len(p.Classes) - 1)
}

// AddMethod appends m and returns its ID.
func (p *Program) AddMethod(m Method) MethodID {
	p.Methods = append(p.Methods, m)
	return MethodID(len(p.Methods) - 1)
}

// MethodName returns the method as profile rules spell it, such as
// "Lcom/example/Foo;->run(I)V".
func (p *Program) MethodName(id MethodID) string {
	m := &p.Methods[id]
	return p.Classes[m.Class].Descriptor + "->" + m.Name + m.Signature
}
