package r8map

import "strings"

// link turns runs into members. It needs the whole class table, because a
// residual proto that the file does not state follows from the renamed classes.
func (m *Mapping) link(runs []*run) {
	// From format 2.2 on, R8 states each proto that differs from the original.
	statesProtos := versionAtLeast(m.header.FormatVersion, 2, 2)
	var previous *Member
	for i, r := range runs {
		member := m.newMember(r)
		class := r.class
		continues := i > 0 && runs[i-1].class == class && previous.Name == r.name && r.proto == ""
		if continues && (member.Proto == previous.Proto || statesProtos && member.Proto != r.outer.Proto) {
			// R8 leaves out a synthesized outermost frame where it can, so one
			// method may have several.
			previous.absorb(member)
			continue
		}
		if earlier := class.Member(member.Name, member.Proto); earlier != nil {
			earlier.absorb(member)
			previous = earlier
			continue
		}
		if class.bySignature == nil {
			class.bySignature = make(map[signature]*Member)
		}
		class.bySignature[signature{member.Name, member.Proto}] = member
		class.Members = append(class.Members, member)
		previous = member
	}
	for _, f := range m.frames {
		f.lastRun = nil
	}
}

func (m *Mapping) newMember(r *run) *Member {
	member := &Member{Name: r.name, Proto: r.proto, Original: r.outer.Method}
	if member.Proto == "" {
		member.Proto = mapTypes(r.outer.Proto, m.ResidualClass)
	}
	if !r.outer.synthesized && !IsSynthetic(r.outer.Class, r.outer.Name) {
		member.Origins = []Method{r.outer.Method}
		member.Inlined = methodsOf(r.entries, r.deeper)
		return member
	}
	member.Synthesized = true
	member.Origins, member.Inlined = methodsOf(r.entries), methodsOf(r.deeper)
	if len(member.Origins) == 1 && member.Origins[0].Name == r.outer.Name {
		// R8 only wrapped a source method, to change its signature or its class.
		member.Original = member.Origins[0]
		return member
	}
	// R8 spells a method that it made with the names of the moment, such as a
	// class's source name in its obfuscated package.
	member.Original = m.OriginalTypes(Method{r.class.Residual, r.outer.Name, member.Proto})
	return member
}

func methodsOf(lists ...[]*frame) []Method {
	var methods []Method
	for _, frames := range lists {
		for _, f := range frames {
			methods = append(methods, f.Method)
		}
	}
	return methods
}

// IsSynthetic reports whether a class, or its method if name is not empty, has
// the kind of name that D8 and R8 give to code they make. Such names are
// numbered afresh by each build, so a rule that holds one goes stale.
func IsSynthetic(class, name string) bool {
	if at := strings.Index(class, "$$"); at >= 0 {
		for _, mark := range []string{"$$ExternalSynthetic", "$$InternalSynthetic", "$$Lambda$", "-$$"} {
			if strings.Contains(class[max(at-1, 0):], mark) {
				return true
			}
		}
	}
	return strings.HasPrefix(name, "$r8$") || strings.HasPrefix(name, "-$$Nest$")
}
