package differential

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// The rules stay clear of the forms on which we differ on purpose, as listed in
// docs/compatibility.md: methods without flags, wildcards, stray spaces, flags
// on a class, and the inline cache forms noted below.

const absentClass = "Lnot/in/The$App;"

// rules draws a rule file.
func (r *round) rules() []byte {
	var lines []string
	for range pick(r, 1, 3, 10, 40, 200) {
		line := pick(r, r.typeRule, r.allMethodsRule, r.methodRule, r.methodRule, r.cacheRule, r.cacheRule, r.badRule)()
		if r.chance(15) {
			line = pick(r, "{}", "{android}", "{com.example.one}") + line
		}
		lines = append(lines, line)
		if r.chance(5) {
			lines = append(lines, pick(r, "", "# a comment", line))
		}
	}
	return []byte(strings.Join(lines, "\n") + pick(r, "", "\n"))
}

func (r *round) ruleFlags() string {
	return pick(r, "H", "S", "P", "HS", "HP", "SP", "HSP", "PSH", "HH")
}

func (r *round) typeRule() string {
	name := pick(r, r.anyTypeName(), r.anyTypeName(), r.anyTypeName(), pick(r, "Z", "B", "S", "C", "I", "J", "F", "D", "V"))
	if name != "V" && r.chance(30) {
		name = strings.Repeat("[", r.between(1, 3)) + name
	}
	if name[0] == 'L' && r.chance(5) {
		name += "->"
	}
	return name
}

func (r *round) allMethodsRule() string {
	name := r.anyTypeName()
	// Android 11's profman aborts on a class that is only referred to.
	if name[0] != 'L' || r.android11() || r.chance(70) {
		d := r.anyDex()
		name = d.Type(r.anyClass(d))
	}
	return r.ruleFlags() + name + "->*"
}

func (r *round) methodName() string {
	d := r.anyDex()
	return d.MethodName(r.anyMethod(d))
}

func (r *round) methodRule() string { return r.ruleFlags() + r.methodName() }

// badRule draws a line that is malformed or matches nothing.
func (r *round) badRule() string {
	method := r.methodName()
	return pick(r, absentClass, "["+absentClass, "H"+absentClass+"->f()V", "H"+absentClass+"->*", "HX"+method, "{open"+method,
		"H"+strings.Replace(method, "(", "Absent(", 1), "H"+strings.Replace(method, "(", "(JJJZ", 1),
		"H"+method[:strings.IndexByte(method, '(')], "H"+method+"+I+I", "[V", "L;")
}

// cacheRule draws a hot method with inline caches.
func (r *round) cacheRule() string {
	d := r.anyDex()
	m := r.anyMethod(d)
	if len(d.heirs) > 0 && r.chance(20) {
		m = pick(r, d.heirs...)
	} else if len(d.callers) > 0 && r.chance(85) {
		m = pick(r, d.callers...)
	}
	line := pick(r, "H", "HS", "HSP") + d.MethodName(m)
	// The rule goes to the file that defines the class, which may be another.
	declaredHere := r.apk.definer[d.Type(d.Method(m).Class)] == d && d.declared[m]
	switch {
	case r.android11() && !declaredHere:
		return line // with a cache, Android 11's profman aborts
	case r.android11():
		return line + "+" + r.cacheTypes(false)
	case declaredHere && len(d.sites[m]) <= 1 && r.chance(50):
		// On several sites, an inherited method or an unknown type, AOSP's short
		// form misplaces the cache or loses the method.
		return line + "+" + r.cacheTypes(false)
	}
	body, _ := d.body(m)
	return line + "+" + r.cacheGroups(d, d.sites[body])
}

func (r *round) cacheGroups(d *dexFile, sites []dex.Call) (groups string) {
	for range r.between(1, 3) {
		receiver := pick(r, absentClass, d.Type(r.anyClass(d)))
		if len(sites) > 0 && r.chance(85) {
			receiver = d.receiver(pick(r, sites...))
		}
		groups += "]" + receiver + r.cacheTypes(true)
	}
	return groups
}

// cacheTypes draws a marker or at most six types, as AOSP's profman reads no more.
// Sometimes one is odd: an unknown type in a group, or else a marker.
func (r *round) cacheTypes(inGroup bool) string {
	switch {
	case r.chance(10):
		return "missing_types"
	case r.chance(10) && !r.android11():
		return "megamorphic_types"
	}
	var types []string
	for range pick(r, 1, 1, 2, 2, 3, 4, 5, 6) {
		types = append(types, r.anyTypeName())
	}
	if !r.android11() && r.chance(10) {
		if inGroup {
			types[r.IntN(len(types))] = absentClass
		} else {
			types[r.IntN(len(types))] = pick(r, "missing_types", "megamorphic_types")
		}
	}
	return strings.Join(types, ",")
}

// bprofRules draws a compilation order, with repeats.
func (r *round) bprofRules() []byte {
	lines := []string{"# in order", absentClass + "->f()V"}
	for range r.between(0, 60) {
		lines = slices.Insert(lines, r.IntN(len(lines)), r.methodName())
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
