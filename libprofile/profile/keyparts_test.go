package profile_test

import (
	"testing"

	"github.com/artprof/artprof/libprofile/profile"
)

func TestKeyParts(t *testing.T) {
	for key, want := range map[profile.Key][3]string{
		"classes.dex":                   {"", "classes.dex", ""},
		"classes12.dex":                 {"", "classes12.dex", ""},
		"base.apk":                      {"base.apk", "classes.dex", ""},
		"base.apk!classes2.dex":         {"base.apk", "classes2.dex", ""},
		"base.apk:classes2.dex":         {"base.apk", "classes2.dex", ""},
		"core.jar:com.app":              {"core.jar", "classes.dex", "com.app"},
		"core.jar!classes2.dex:com.app": {"core.jar", "classes2.dex", "com.app"},
		"a:b.apk":                       {"a:b.apk", "classes.dex", ""},
		"a!b.apk!classes3.dex":          {"a!b.apk", "classes3.dex", ""},
		"myclasses2.dex":                {"myclasses2.dex", "classes.dex", ""},
	} {
		apk, name, annotation := key.Parts()
		if got := [3]string{apk, name, annotation}; got != want {
			t.Errorf("%q has the parts %q, want %q", key, got, want)
		}
	}
}
