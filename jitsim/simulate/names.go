package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// NoClassError is a main class that the build lacks.
type NoClassError struct {
	Build, Name string
	Mains       []string // the classes that have a main method, sorted
}

func (e *NoClassError) Error() string {
	const most = 10
	if len(e.Mains) == 0 {
		return fmt.Sprintf("%s has no class %q, and none with a static main(String[])", e.Build, e.Name)
	}
	list := strings.Join(e.Mains[:min(most, len(e.Mains))], ", ")
	if len(e.Mains) > most {
		list += ", ..."
	}
	return fmt.Sprintf("%s has no class %q; classes with a main method: %s", e.Build, e.Name, list)
}

// NoMethodError is a name that stands for no method with bytecode.
type NoMethodError struct{ Build, Name string }

func (e *NoMethodError) Error() string {
	return fmt.Sprintf("%s declares no method %q with bytecode (want a name like com.example.Main.step or Lcom/example/Main;->step(I)V)", e.Build, e.Name)
}

// eachMethod visits the methods that the app declares. It passes over a class whose
// data is corrupt, which fails with a reason if the program loads it.
func (s *Simulation) eachMethod(visit func(m r8map.Method, def dex.MethodDef)) {
	for _, f := range s.code.Files {
		for i := range f.NumClasses() {
			members, _ := f.Members(f.Class(dex.ClassIndex(i)))
			for _, def := range members.Methods {
				id := f.Method(def.Index)
				visit(r8map.Method{Class: f.Type(id.Class), Name: f.String(id.Name), Proto: f.Signature(id.Proto)}, def)
			}
		}
	}
}

// findMainClass returns the descriptor of a class that the caller named with dots, with
// slashes or as a descriptor, and by its original name if there is a mapping.
func (s *Simulation) findMainClass(name string) (string, error) {
	descriptor := dex.FromUTF8(strings.TrimSpace(name))
	if !strings.HasSuffix(descriptor, ";") {
		descriptor = "L" + strings.ReplaceAll(descriptor, ".", "/") + ";"
	}
	for _, candidate := range []string{s.mapping.ResidualClass(descriptor), descriptor} {
		if !s.code.Class(candidate).Platform {
			return candidate, nil
		}
	}
	var mains []string
	s.eachMethod(func(m r8map.Method, def dex.MethodDef) {
		if m.Name == "main" && m.Proto == "([Ljava/lang/String;)V" && def.Access&dex.Static != 0 {
			mains = append(mains, dex.ToUTF8(dex.DotName(s.mapping.OriginalClass(m.Class))))
		}
	})
	slices.Sort(mains)
	return "", &NoClassError{s.options.Build.Name, name, mains}
}

// findMethods returns the rule names, as the DEX files have them, of the methods with
// code that the caller named. A name without a signature stands for every overload.
func (s *Simulation) findMethods(names []string) (map[string]bool, error) {
	if len(names) == 0 {
		return nil, nil
	}
	key := func(name string) string { return dex.FromUTF8(strings.TrimSpace(name)) }
	found, matched := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		matched[key(name)] = false
	}
	s.eachMethod(func(residual r8map.Method, def dex.MethodDef) {
		for _, m := range []r8map.Method{residual, s.mapping.OriginalMethod(residual)} {
			dotted := dex.DotName(m.Class) + "." + m.Name
			for _, spelling := range []string{m.String(), m.Class + "->" + m.Name, dotted, dotted + m.Proto} {
				if _, wanted := matched[spelling]; wanted && def.HasCode() {
					found[residual.String()], matched[spelling] = true, true
				}
			}
		}
	})
	for _, name := range names {
		if !matched[key(name)] {
			return nil, &NoMethodError{s.options.Build.Name, name}
		}
	}
	return found, nil
}
