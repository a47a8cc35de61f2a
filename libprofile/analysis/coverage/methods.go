package coverage

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// lister lists the methods of one DEX file under their source classes.
type lister struct {
	file     *dex.File
	definers map[string]*dex.File
	position int
	platform bool // the file is part of Android
	mapping  *r8map.Mapping

	protos []string // by id, filled on demand
}

// list may return several pieces of one class.
func (l *lister) list() ([]Class, error) {
	var classes []Class
	l.protos = make([]string, l.file.NumProtos())
	annotation, annotated := l.file.FindType(android.NeverCompileAnnotation)
	for i := range l.file.NumClasses() {
		class := l.file.Class(dex.ClassIndex(i))
		residual := l.file.Type(class.Type)
		if l.definers[residual] != l.file {
			continue
		}
		members, err := l.file.Members(class)
		var never []dex.MethodIndex
		if err == nil && annotated {
			never, err = l.file.MethodsAnnotated(class, annotation)
		}
		if err != nil {
			return nil, err
		}
		slices.Sort(never)
		shadowed := !l.platform && android.DefinesClass(residual)
		for j, name := range l.sourceNames(residual, members.Methods) {
			def := members.Methods[j]
			if !def.HasCode() {
				continue
			}
			m, err := l.measure(def)
			if err != nil {
				return nil, err
			}
			m.facts.Shadowed = shadowed
			_, m.facts.NeverCompile = slices.BinarySearch(never, def.Index)
			m.Name, m.Proto = dex.ToUTF8(name.Name), dex.ToUTF8(name.Proto)
			if descriptor := dex.ToUTF8(name.Class); len(classes) == 0 || classes[len(classes)-1].Descriptor != descriptor {
				classes = append(classes, Class{Descriptor: descriptor})
			}
			last := &classes[len(classes)-1]
			last.Methods = append(last.Methods, m)
		}
	}
	return classes, nil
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

func (l *lister) measure(def dex.MethodDef) (Method, error) {
	code, err := l.file.Code(def)
	if err != nil {
		return Method{}, err
	}
	return Method{Bytes: 2 * code.Len(), file: l.position, index: def.Index, facts: android.Method{
		CodeUnits: code.Len(), Registers: int(code.Registers), Initializer: l.file.String(l.file.Method(def.Index).Name) == "<clinit>",
	}}, nil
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
