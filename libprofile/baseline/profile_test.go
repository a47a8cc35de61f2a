package baseline

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// builtBy returns the example app as if a version of the Gradle plugin had built it.
func builtBy(t *testing.T, version string) []*app.Dex {
	original := must(zip.OpenReader(example + "app.apk"))(t)
	defer original.Close()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, entry := range original.File {
		w.Copy(entry)
	}
	fmt.Fprintf(must(w.Create("META-INF/com/android/build/gradle/app-metadata.properties"))(t),
		"appMetadataVersion=1.1\nandroidGradlePluginVersion=%s\n", version)
	w.Close()
	return must(app.FromBytes("app.apk", buf.Bytes(), "base.apk"))(t).Dex
}

func TestReferencesAsThePluginWritesThem(t *testing.T) {
	mapping := must(r8map.ReadFile(example + "mapping.txt"))(t)
	// classes2.dex defines the lambda, whose constructor classes.dex calls. Both call Object's.
	for _, test := range []struct{ version, rule, want string }{
		{"8.13.2", "HLo/f;-><init>(Lo/c;)V", "classes.dex classes2.dex"},
		{"8.13.2", "HLtea/Main$$ExternalSyntheticLambda0;-><init>(Ltea/Kettle;)V", "classes.dex classes2.dex"},
		{"8.13.2", "HLjava/lang/Object;-><init>()V", "classes.dex classes2.dex"},
		{"9.0.0", "HLo/f;-><init>(Lo/c;)V", "classes2.dex"},
		{"10.1.0", "HLjava/lang/Object;-><init>()V", ""},
		{"", "HLo/f;-><init>(Lo/c;)V", "classes2.dex"},
	} {
		var needed *r8map.Mapping
		if strings.Contains(test.rule, "Ltea/") {
			needed = mapping
		}
		x := must(NewIndex(builtBy(t, test.version), needed))(t)
		var got string
		for _, e := range must(x.Select(parse(t, test.rule)))(t).Profile.Entries() {
			if e.Methods(profile.Hot).Len() == 1 {
				got += string(e.Key) + " "
			}
		}
		checkText(t, got, test.want)
	}
}

// R8's rules must select what Gradle shipped for each DEX file that is at hand.
func TestPublicAppsAsShipped(t *testing.T) {
	for _, a := range publicApps(t) {
		if !a.has("baseline.prof") {
			continue
		}
		shipped, _, err := codec.Decode(must(os.ReadFile(filepath.Join(string(a), "baseline.prof")))(t))
		if err != nil {
			t.Fatal(err)
		}
		dexes := a.dexFiles(t)
		ours := must(Compile(dexes, a.rules(t, "final"), nil))(t).Profile
		for _, d := range dexes {
			got, want := ours.Find(profile.Key(d.Name)), shipped.Find(profile.Key(d.Name))
			for _, flag := range []profile.Flags{profile.Hot, profile.Startup, profile.PostStartup} {
				if !slices.Equal(slices.Collect(got.Methods(flag).All()), slices.Collect(want.Methods(flag).All())) {
					t.Errorf("%s, %s: %d methods have flag %v, and %d as shipped", a.name(), d.Name, got.Methods(flag).Len(), flag, want.Methods(flag).Len())
				}
			}
		}
	}
}
