package coverage

import (
	"slices"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/baseline"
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

func (b *body) facts() android.Method {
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
	index    *baseline.Index // nil without a mapping
	owners   *build.Owners
	platform bool // the file is part of Android

	bodies []body   // of the classes that ART loads from this file, in order
	protos []string // by id, filled on demand
}

// measure fills in l.bodies.
func (l *lister) measure(definers map[string]*dex.File) error {
	l.protos, l.bodies = make([]string, l.file.NumProtos()), make([]body, 0, l.file.NumMethods())
	annotation, annotates := l.file.FindType(android.NeverCompileAnnotation)
	for i := range l.file.NumClasses() {
		class := l.file.Class(dex.ClassIndex(i))
		if definers[l.file.Type(class.Type)] != l.file {
			continue
		}
		members, err := l.file.Members(class)
		var never []dex.MethodIndex
		if err == nil && annotates {
			never, err = l.file.MethodsAnnotated(class, annotation)
		}
		if err == nil {
			err = l.measureClass(l.file.Type(class.Type), members.Methods, never)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) measureClass(residual string, defs []dex.MethodDef, never []dex.MethodIndex) error {
	slices.Sort(never)
	b, source := body{shadowed: !l.platform && android.DefinesClass(residual)}, ""
	for _, def := range defs {
		if !def.HasCode() {
			continue
		}
		code, err := l.file.Code(def)
		if err != nil {
			return err
		}
		name := residual
		if l.index != nil {
			name = l.sourceName(def.Index).Class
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
	methods, flagged := pages.Make[Method](len(l.bodies)), flaggedIn(entry)
	source, start := "", 0
	for i := range l.bodies {
		b, m := &l.bodies[i], &methods[i]
		name := l.sourceName(b.index)
		if name.Class != source || i == 0 {
			source, start, classes = name.Class, i, append(classes, Class{Descriptor: dex.ToUTF8(name.Class), owner: b.owner})
		}
		if flagged.Has(b.index) {
			m.Flags = entry.Flags(b.index) & profile.AppFlags
		}
		m.Bytes, m.State, m.file, m.index = b.bytes(), b.state(m.Flags, compiler), uint16(l.position), b.index
		m.Name, m.Proto = dex.ToUTF8(name.Name), dex.ToUTF8(name.Proto)
		classes[len(classes)-1].Methods = methods[start : i+1 : i+1]
	}
	return classes
}

// totals is [lister.list], added up by the position of each owner in ownerList.
func (l *lister) totals(entry *profile.Entry, compiler android.Compiler) (sums [len(ownerList)]Amount) {
	flagged := flaggedIn(entry)
	for i := range l.bodies {
		b, state := &l.bodies[i], Interpreted
		if flagged.Has(b.index) {
			state = b.state(entry.Flags(b.index), compiler)
		}
		sums[b.owner].Add(amountOf(b.bytes(), state))
	}
	return sums
}

// flaggedIn spares most methods the look at each flag. entry may be nil.
func flaggedIn(entry *profile.Entry) (flagged profile.Set[dex.MethodIndex]) {
	if entry != nil {
		flagged = entry.Methods(profile.AppFlags)
	}
	return flagged
}

func (b *body) bytes() int { return 2 * int(b.codeUnits) }

// state returns what a profile's flags and a compiler make of the method.
func (b *body) state(flags profile.Flags, compiler android.Compiler) State {
	if flags != 0 && compiler.Compiles(b.facts(), flags) {
		return Compiled
	}
	return uncompiled[compiler.Obstacle(b.facts())]
}

var uncompiled = [...]State{
	android.NoObstacle: Interpreted, android.Initializer: Initializer, android.TooLarge: TooLarge,
	android.NeverCompile: Annotated, android.Shadowed: Shadowed,
}

// definers returns, for each class, the file that ART loads it from: the first that has it.
func definers(files []*dex.File) map[string]*dex.File {
	classes := 0
	for _, f := range files {
		classes += f.NumClasses()
	}
	first := make(map[string]*dex.File, classes)
	for _, f := range slices.Backward(files) {
		for i := range f.NumClasses() {
			first[f.Type(f.Class(dex.ClassIndex(i)).Type)] = f
		}
	}
	return first
}

// sourceName returns the source method that one of the file's methods stands for.
func (l *lister) sourceName(i dex.MethodIndex) r8map.Method {
	var entry r8map.Entry
	if l.index != nil {
		entry = l.index.Entry(l.position, i)
	}
	if entry.Listed() && !entry.Synthesized() {
		return entry.Original()
	}
	id := l.file.Method(i)
	if entry.Listed() {
		if origins := slices.Collect(entry.Origins); len(origins) > 0 {
			return representative(origins)
		}
		name := entry.Original()
		name.Class = l.mapping.OriginalClass(l.file.Type(id.Class))
		return name
	}
	if l.protos[id.Proto] == "" {
		l.protos[id.Proto] = l.file.Signature(id.Proto)
	}
	return l.mapping.OriginalTypes(r8map.Method{Class: l.file.Type(id.Class), Name: l.file.String(id.Name), Proto: l.protos[id.Proto]})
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
