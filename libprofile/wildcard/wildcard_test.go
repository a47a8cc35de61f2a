package wildcard

import (
	"slices"
	"strings"
	"testing"
)

func TestClassPatterns(t *testing.T) {
	for _, test := range []struct {
		pattern, class string
		want           bool
	}{
		{"La/*;", "La/B;", true},
		{"La/*;", "La/B$C-IA;", true},
		{"La/*;", "La/b/C;", false},
		{"La/*", "La/B;", false},
		{"La/**", "La/b/C;", true},
		{"La/**;", "La/b/C;", true},
		{"La/***;", "La/b/C;", true},
		{"La/**/B;", "La/B;", false},
		{"La/**/B;", "La/x/y/B;", true},
		{"La/B*;", "La/B;", true},
		{"La/B?C;", "La/B_C;", true},
		{"La/B?C;", "La/B$C;", false},
		{"La/B?;", "La/B;", false},
		{"La/**;", "La/Thé;", false},
		{"La/*é;", "La/Thé;", true},
		{"La/**;", "La/B C;", false},
		{"La/B", "La/B;", false},
		{"**", "La/B;", true},
		// A backtracking matcher would not finish.
		{"L" + strings.Repeat("*a", 100) + "b;", "L" + strings.Repeat("a", 300) + ";", false},
	} {
		var set Set
		set.AddClass(test.pattern)
		if got := len(set.Matcher().Class(test.class)) == 1; got != test.want {
			t.Errorf("%s matches %s: got %v, want %v", test.pattern, test.class, got, test.want)
		}
	}
}

func TestMethodPatterns(t *testing.T) {
	var set Set
	class := set.AddClass("La/**")
	all := set.AddMethod("La/**", "**", "**", "**")
	primitive := set.AddMethod("La/B;", "*", "*", "V")
	getter := set.AddMethod("La/B;", "get*", "", "**")
	if again := set.AddMethod("La/***", "**", "**", "**"); again != all || set.Len() != 4 {
		t.Errorf("an equal pattern got id %d of %d, want %d of 4", again, set.Len(), all)
	}
	m := set.Matcher()
	for _, test := range []struct {
		method [4]string
		want   []ID
	}{
		{[4]string{"La/B;", "<init>", "I[J", "V"}, []ID{all, primitive}},
		{[4]string{"La/B;", "f", "La/B;", "V"}, []ID{all}},
		{[4]string{"La/B;", "getX", "", "La/B;"}, []ID{all, getter}},
		{[4]string{"Lb/B;", "getX", "", "V"}, nil},
		{[4]string{"La/B;", "getX", "I", "I"}, []ID{all}},
	} {
		got := slices.Sorted(slices.Values(m.Method(test.method[0], test.method[1], test.method[2], test.method[3])))
		if !slices.Equal(got, test.want) {
			t.Errorf("Method(%q) = %v, want %v", test.method, got, test.want)
		}
	}
	if got := m.Class("La/B;"); !slices.Equal(got, []ID{class}) {
		t.Errorf("Class = %v, want only the class pattern", got)
	}
	if !m.CoversMethodsOf("La/C;") || m.CoversMethodsOf("Lb/C;") {
		t.Error("CoversMethodsOf should hold for package a alone")
	}
}

func TestEmptySet(t *testing.T) {
	m := new(Set).Matcher()
	if len(m.Class("")) > 0 || len(m.Method("La;", "f", "", "V")) > 0 {
		t.Error("the empty set matched")
	}
}
