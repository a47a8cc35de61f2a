package profile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

func ExampleProfile_Merge() {
	id := profile.DexID{Key: profile.KeyOf("/data/app/x/base.apk"), Checksum: 0xcafe, NumTypes: 20, NumMethods: 50}
	record := func(flags profile.Flags, receiver dex.TypeIndex) *profile.Profile {
		p := new(profile.Profile)
		e, _ := p.AddEntry(id)
		e.AddMethod(7, flags)
		site := profile.Cache{Method: 7, PC: 4}
		site.Add(e.Type(receiver))
		e.AddCaches(site)
		return p
	}
	p := record(profile.Startup, 11)
	if err := p.Merge(record(profile.PostStartup, 12)); err != nil {
		fmt.Println(err)
	}
	e := p.Find("base.apk")
	fmt.Println(e.Flags(7), e.Caches()[0].Kind())
	// Output: HSP polymorphic
}

func add(t *testing.T, p *profile.Profile, key profile.Key, checksum uint32) *profile.Entry {
	t.Helper()
	e, err := p.AddEntry(profile.DexID{Key: key, Checksum: checksum, NumTypes: 10, NumMethods: 10})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestCacheKinds(t *testing.T) {
	var c profile.Cache
	var kinds []string
	for _, index := range []dex.TypeIndex{3, 3, 1, 4, 2, 1, 9, 3} {
		c.Add(profile.TypeAt(0, index))
		kinds = append(kinds, fmt.Sprint(c.Kind(), c.Types()))
	}
	c.SetMissingTypes()
	c.SetMegamorphic()
	c.Add(1)
	kinds = append(kinds, fmt.Sprint(c.Kind(), c.Types()))
	want := []string{"monomorphic [3]", "monomorphic [3]", "polymorphic [1 3]", "polymorphic [1 3 4]", "polymorphic [1 2 3 4]",
		"polymorphic [1 2 3 4]", "megamorphic []", "megamorphic []", "missing types []"}
	if diff := cmp.Diff(want, kinds); diff != "" {
		t.Error(diff)
	}
}

func TestAddCachesSortsAndJoins(t *testing.T) {
	e := add(t, new(profile.Profile), "k", 1)
	site := func(m dex.MethodIndex, pc uint16, t dex.TypeIndex) profile.Cache {
		c := profile.Cache{Method: m, PC: pc}
		c.Add(e.Type(t))
		return c
	}
	e.AddCaches(site(5, 0, 1), site(2, 8, 1))
	e.AddCaches(site(9, 0, 1), site(2, 9, 3), site(1, 0, 1), site(9, 0, 2), site(2, 9, 4), site(5, 0, 7))
	var got []string
	for _, c := range e.Caches() {
		got = append(got, fmt.Sprint(c.Method, c.PC, c.Types()))
	}
	if diff := cmp.Diff([]string{"1 0 [1]", "2 8 [1]", "2 9 [3 4]", "5 0 [1 7]", "9 0 [1 2]"}, got); diff != "" {
		t.Error(diff)
	}
	if n := len(e.MethodCaches(2)); n != 2 || e.Flags(9) != profile.Hot {
		t.Errorf("method 2 has %d caches, and method 9 has flags %q", n, e.Flags(9))
	}
}

func TestConflictLeavesProfileUnchanged(t *testing.T) {
	var p, src profile.Profile
	add(t, &p, "b", 1).Classes.Add(1)
	add(t, &src, "a", 1).Classes.Add(2)
	add(t, &src, "b", 2)
	before := p.Clone()
	if _, ok := errors.AsType[*profile.ConflictError](p.Merge(&src)); !ok || !p.Equal(before) {
		t.Errorf("conflict reported: %v; unchanged: %v", ok, p.Equal(before))
	}
}

func TestFilterAndSortTranslateCachedTypes(t *testing.T) {
	var p profile.Profile
	a, b, c := add(t, &p, "a", 1), add(t, &p, "b", 2), add(t, &p, "c", 3)
	toA, toC := profile.Cache{PC: 0}, profile.Cache{PC: 1}
	toA.Add(a.Type(5))
	toC.Add(c.Type(6))
	b.AddCaches(toA, toC)
	p.Filter(func(e *profile.Entry) bool { return e != a })
	p.Sort(func(x, y *profile.Entry) int { return strings.Compare(string(y.Key), string(x.Key)) })
	if got := b.Caches(); got[0].Kind() != profile.MissingTypes || !slices.Equal(got[1].Types(), []profile.Type{profile.TypeAt(0, 6)}) {
		t.Errorf("caches are %+v", got)
	}
	if p.Find("a") != nil || !slices.Equal(p.Entries(), []*profile.Entry{c, b}) {
		t.Errorf("entries are %v", p.Entries())
	}
}

func TestRekey(t *testing.T) {
	var p profile.Profile
	a, b := add(t, &p, "a", 1), add(t, &p, "b", 2)
	if err := p.Rekey(func(*profile.Entry) profile.Key { return "c" }); err == nil || a.Key != "a" {
		t.Errorf("a collision gave %v and key %q", err, a.Key)
	}
	swap := map[profile.Key]profile.Key{"a": "b", "b": "a"}
	if err := p.Rekey(func(e *profile.Entry) profile.Key { return swap[e.Key] }); err != nil || p.Find("a") != b || a.Key != "b" {
		t.Errorf("a swap gave %v and key %q", err, a.Key)
	}
}

func TestKeyNames(t *testing.T) {
	for _, test := range []struct {
		key, base  profile.Key
		annotation string
		ok         bool
	}{
		{"base.apk", "base.apk", "", true},
		{"base.apk!classes2.dex:com.app", "base.apk!classes2.dex", "com.app", true},
		{"a:b.apk", "a:b.apk", "", true},
		{"a:b.apk:com.app", "a:b.apk", "com.app", true},
		{"base.apk!classes2.dex", "base.apk", "", false},
	} {
		if annotation, ok := test.key.Names(test.base); ok != test.ok || annotation != test.annotation {
			t.Errorf("%q.Names(%q) = %q, %v", test.key, test.base, annotation, ok)
		}
	}
}

func TestValidate(t *testing.T) {
	for want, spoil := range map[string]func(*profile.Profile, *profile.Entry){
		"method index 10 is out":    func(_ *profile.Profile, e *profile.Entry) { e.AddMethod(10, profile.AfterBoot) },
		"type index 10 is out":      func(_ *profile.Profile, e *profile.Entry) { e.Classes.Add(10) },
		"extra descriptor 0 is out": func(_ *profile.Profile, e *profile.Entry) { e.ExtraClasses.Add(0) },
		`"a.B" is not a valid type`: func(p *profile.Profile, _ *profile.Entry) { p.AddDescriptor("a.B") },
		"there is room for 0": func(p *profile.Profile, e *profile.Entry) {
			i, _ := p.AddDescriptor("[I")
			e.NumTypes = 0xffff
			e.ExtraClasses.Add(i)
		},
		"cached type's entry 1 is out": func(_ *profile.Profile, e *profile.Entry) {
			var c profile.Cache
			c.Add(profile.TypeAt(1, 0))
			e.AddCaches(c)
		},
	} {
		var p profile.Profile
		spoil(&p, add(t, &p, "k", 1))
		if err := p.Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAddAllInAnyOrder(t *testing.T) {
	var s profile.Set[dex.MethodIndex]
	s.AddAll([]dex.MethodIndex{70, 0xffff, 3, 70, 64})
	if got := slices.Collect(s.All()); !slices.Equal(got, []dex.MethodIndex{3, 64, 70, 0xffff}) {
		t.Errorf("got %v", got)
	}
}

func TestSetBitsAtEveryAlignment(t *testing.T) {
	for start := range 17 {
		for _, n := range []int{1, 63, 64, 65, 130} {
			var want, got profile.Set[dex.MethodIndex]
			for i := n - 1; i >= 0; i -= 3 {
				want.Add(dex.MethodIndex(i))
			}
			// The bits on both sides belong to other planes, and must not leak in.
			bitmap := make([]byte, (start+n+7)/8)
			for i := range 8 * len(bitmap) {
				if i < start || i >= start+n {
					bitmap[i/8] |= 1 << (i % 8)
				}
			}
			want.WriteBits(bitmap, start)
			if got.ReadBits(bitmap, start, n); !got.Equal(want) || got.End() != n || got.Len() != (n+2)/3 {
				t.Errorf("%d bits from %d: got %v", n, start, slices.Collect(got.All()))
			}
		}
	}
}
