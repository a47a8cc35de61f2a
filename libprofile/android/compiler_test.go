package android_test

import (
	"testing"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
)

func TestCompiles(t *testing.T) {
	type compiler = android.Compiler
	type method = android.Method
	for _, test := range []struct {
		compiler compiler
		method   method
		flags    profile.Flags
		want     bool
	}{
		{compiler{API: 26}, method{}, profile.PostStartup, true},
		{compiler{API: 27}, method{}, profile.Startup, false},
		{compiler{API: 30}, method{}, profile.Startup, false},
		{compiler{API: 30}, method{NeverCompile: true}, profile.Hot, true},
		{compiler{API: 31}, method{}, profile.Startup, true},
		{compiler{API: 31, LowRAM: true}, method{}, profile.Startup, false},
		{compiler{}, method{}, profile.PostStartup, false},
		{compiler{}, method{CodeUnits: 10_000, Registers: 16_382}, profile.Hot, true},
		{compiler{}, method{CodeUnits: 10_001}, profile.Hot, false},
		{compiler{}, method{Registers: 16_383}, profile.Hot, false},
		{compiler{}, method{Initializer: true}, profile.Hot, false},
		{compiler{}, method{NeverCompile: true}, profile.Hot, false},
		{compiler{}, method{Shadowed: true}, profile.Hot, false},
	} {
		if got := test.compiler.Compiles(test.method, test.flags); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestDefinesClass(t *testing.T) {
	for descriptor, want := range map[string]bool{
		"Ljava/util/Stack;": true, "Lorg/json/JSONObject;": true, "Landroid/window/BackEvent;": true,
		"Lorg/json/XML;": false, "Ljavax/mail/Session;": false, "Landroid/support/v4/app/Fragment;": false,
		"Ljava/util/function/Function$-CC;": false, "Lj$/util/Optional;": false,
	} {
		if android.DefinesClass(descriptor) != want {
			t.Errorf("%s: want %v", descriptor, want)
		}
	}
}

func TestInstallerLastAPI(t *testing.T) {
	for version, want := range map[string]int{
		"1.1.0": 30, "1.2.0-alpha02": 31, "1.2.0": 31, "1.2.1": 33, "1.4.0-alpha01": 34,
		"1.3.0": 33, "1.3.1\n": 34, "1.4.0-rc01": 0, "1.10.0": 0, "task ':writeVersionFile' property 'version'": 0,
	} {
		if got := android.InstallerLastAPI(version); got != want {
			t.Errorf("%q: got %d, want %d", version, got, want)
		}
	}
}
