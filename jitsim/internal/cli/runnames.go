package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/jitsim/internal/session"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// eachMethod visits the methods that the app declares. It passes over a class whose
// data is corrupt, which fails with a reason if the program loads it.
func eachMethod(s *session.Session, visit func(m r8map.Method, def dex.MethodDef)) {
	for _, f := range s.Code.Files {
		for i := range f.NumClasses() {
			members, _ := f.Members(f.Class(dex.ClassIndex(i)))
			for _, def := range members.Methods {
				id := f.Method(def.Index)
				visit(r8map.Method{Class: f.Type(id.Class), Name: f.String(id.Name), Proto: f.Signature(id.Proto)}, def)
			}
		}
	}
}

// findMainClass returns the descriptor of a class that the user named with dots, with
// slashes or as a descriptor, and by its original name if there is a mapping.
func findMainClass(s *session.Session, name string) (string, error) {
	descriptor := dex.FromUTF8(strings.TrimSpace(name))
	if !strings.HasSuffix(descriptor, ";") {
		descriptor = "L" + strings.ReplaceAll(descriptor, ".", "/") + ";"
	}
	for _, candidate := range []string{s.Mapping().ResidualClass(descriptor), descriptor} {
		if !s.Code.Class(candidate).Platform {
			return candidate, nil
		}
	}
	var mains []string
	eachMethod(s, func(m r8map.Method, def dex.MethodDef) {
		if m.Name == "main" && m.Proto == "([Ljava/lang/String;)V" && def.Access&dex.Static != 0 {
			mains = append(mains, dex.ToUTF8(dex.DotName(s.Mapping().OriginalClass(m.Class))))
		}
	})
	if len(mains) == 0 {
		return "", fmt.Errorf("%s has no class %q, and none with a static main(String[])", s.App.Name, name)
	}
	const most = 10
	if slices.Sort(mains); len(mains) > most {
		mains = append(mains[:most], "...")
	}
	return "", fmt.Errorf("%s has no class %q; classes with a main method: %s", s.App.Name, name, strings.Join(mains, ", "))
}

// findMethods returns the rule names, as the DEX files have them, of the methods with
// code that the user named. A name without a signature stands for every overload.
func findMethods(s *session.Session, names []string) (map[string]bool, error) {
	if len(names) == 0 {
		return nil, nil
	}
	key := func(name string) string { return dex.FromUTF8(strings.TrimSpace(name)) }
	found, matched := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		matched[key(name)] = false
	}
	eachMethod(s, func(residual r8map.Method, def dex.MethodDef) {
		for _, m := range []r8map.Method{residual, s.Mapping().OriginalMethod(residual)} {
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
			return nil, fmt.Errorf("%s declares no method %q with bytecode (want a name like com.example.Main.step or Lcom/example/Main;->step(I)V)", s.App.Name, name)
		}
	}
	return found, nil
}
