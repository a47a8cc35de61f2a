package coverage

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A body is what totals need of a method with bytecode. Names cost far more, so
// they are found only for a caller that lists methods.
type body struct {
	codeUnits                           int32
	index                               dex.MethodIndex
	registers                           uint16
	owner                               uint8 // a position in ownerList
	initializer, neverCompile, shadowed bool
}

var ownerList = [...]build.Owner{build.Own, build.Library, build.Obfuscated}

func (b body) facts() android.Method {
	return android.Method{
		CodeUnits: int(b.codeUnits), Registers: int(b.registers),
		Initializer: b.initializer, NeverCompile: b.neverCompile, Shadowed: b.shadowed,
	}
}

// lister reads the methods of one DEX file.
type lister struct {
	file     *dex.File
	position int
	mapping  *r8map.Mapping
	owners   *build.Owners
	platform bool // the file is part of Android

	classes []dex.Class // those that ART loads from this file
	bodies  []body      // of their methods, in order
	protos  []string    // by id, filled on demand
}

// measure fills in l.classes and l.bodies.
func (l *lister) measure(definers map[string]*dex.File) error {
	l.protos, l.bodies = make([]string, l.file.NumProtos()), make([]body, 0, l.file.NumMethods())
	for i := range l.file.NumClasses() {
		if class := l.file.Class(dex.ClassIndex(i)); definers[l.file.Type(class.Type)] == l.file {
			l.classes = append(l.classes, class)
			if err := l.measureClass(class); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lister) measureClass(class dex.Class) error {
	members, err := l.file.Members(class)
	var never []dex.MethodIndex
	if annotation, used := l.file.FindType(android.NeverCompileAnnotation); err == nil && used {
		never, err = l.file.MethodsAnnotated(class, annotation)
	}
	if err != nil {
		return err
	}
	slices.Sort(never)
	residual := l.file.Type(class.Type)
	var names []r8map.Method
	if l.mapping != nil {
		names = l.sourceNames(residual, members.Methods)
	}
	b, source := body{shadowed: !l.platform && android.DefinesClass(residual)}, ""
	for j, def := range members.Methods {
		if !def.HasCode() {
			continue
		}
		code, err := l.file.Code(def)
		if err != nil {
			return err
		}
		name := residual
		if names != nil {
			name = names[j].Class
		}
		if name != source {
			source, b.owner = name, uint8(slices.Index(ownerList[:], l.owners.Of(dex.ToUTF8(name))))
		}
		const initializer = dex.Static | dex.Constructor
		b.index, b.codeUnits, b.registers = def.Index, int32(code.Len()), uint16(code.Registers)
		b.initializer = def.Access&initializer == initializer
		_, b.neverCompile = slices.BinarySearch(never, def.Index)
		l.bodies = append(l.bodies, b)
	}
	return nil
}

// list returns the methods under their source classes, which may come in several pieces.
func (l *lister) list(entry *profile.Entry, compiler android.Compiler) (classes []Class) {
	bodies := l.bodies
	for _, class := range l.classes {
		members, _ := l.file.Members(class) // measure has read them
		for j, name := range l.sourceNames(l.file.Type(class.Type), members.Methods) {
			if !members.Methods[j].HasCode() {
				continue
			}
			m := bodies[0].under(entry, compiler)
			m.file, m.Name, m.Proto, bodies = l.position, dex.ToUTF8(name.Name), dex.ToUTF8(name.Proto), bodies[1:]
			if descriptor := dex.ToUTF8(name.Class); len(classes) == 0 || classes[len(classes)-1].Descriptor != descriptor {
				classes = append(classes, Class{Descriptor: descriptor})
			}
			last := &classes[len(classes)-1]
			last.Methods = append(last.Methods, m)
		}
	}
	return classes
}

// under returns the method, without its name, as a profile's entry and a compiler leave it.
func (b body) under(entry *profile.Entry, compiler android.Compiler) Method {
	m := Method{Bytes: 2 * int(b.codeUnits), State: Compiled, index: b.index}
	if entry != nil {
		m.Flags = entry.Flags(b.index) & profile.AppFlags
	}
	if !compiler.Compiles(b.facts(), m.Flags) {
		m.State = [...]State{
			android.NoObstacle: Interpreted, android.Initializer: Initializer, android.TooLarge: TooLarge,
			android.NeverCompile: Annotated, android.Shadowed: Shadowed,
		}[compiler.Obstacle(b.facts())]
	}
	return m
}

// definers returns, for each class, the file that ART loads it from: the first that has it.
func definers(files []*dex.File) map[string]*dex.File {
	first := map[string]*dex.File{}
	for _, f := range slices.Backward(files) {
		for i := range f.NumClasses() {
			first[f.Type(f.Class(dex.ClassIndex(i)).Type)] = f
		}
	}
	return first
}

// sourceNames returns the source method that each of a class's methods stands for.
func (l *lister) sourceNames(residual string, defs []dex.MethodDef) []r8map.Method {
	names := make([]r8map.Method, len(defs))
	for i, def := range defs {
		id := l.file.Method(def.Index)
		if l.protos[id.Proto] == "" {
			l.protos[id.Proto] = l.file.Signature(id.Proto)
		}
		names[i] = r8map.Method{Class: residual, Name: l.file.String(id.Name), Proto: l.protos[id.Proto]}
	}
	if l.mapping == nil {
		return names
	}
	for i, member := range l.mapping.Class(residual).Bind(names) {
		switch {
		case member == nil:
			names[i] = l.mapping.OriginalTypes(names[i])
		case member.Synthesized && len(member.Origins) > 0:
			names[i] = representative(member.Origins)
		case member.Synthesized:
			names[i] = member.Original
			names[i].Class = l.mapping.OriginalClass(residual)
		default:
			names[i] = member.Original
		}
	}
	return names
}

// representative picks one of the methods that R8 merged into one, from the
// package that gave the most. R8 merges lambdas across the app and its
// libraries, so the class that holds them says nothing of whose they are.
func representative(origins []r8map.Method) r8map.Method {
	best, votes, most := origins[0], map[string]int{}, 0
	for _, origin := range origins {
		name := dex.Package(origin.Class)
		if votes[name]++; votes[name] > most {
			best, most = origin, votes[name]
		}
	}
	return best
}
