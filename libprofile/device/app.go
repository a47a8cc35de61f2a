package device

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
)

// App is a build as a device installs it: a base APK and any splits.
type App struct {
	Package string
	Build   *build.Build
	apks    []apk // the base first
}

// apk is one file of an app.
type apk struct {
	*app.App
	manifest.Manifest
	devicePath string // of an app that was pulled
}

func (a apk) hasDex() bool { return len(a.Dex) > 0 }

// installedName returns the file's name on a device.
func (a apk) installedName() string {
	if a.Split == "" {
		return app.BaseAPK
	}
	return "split_" + a.Split + ".apk"
}

// profileName returns what ART calls the APK's profile, without ".prof".
func (a apk) profileName() string {
	if a.Split == "" {
		return "primary"
	}
	return a.Split + ".split"
}

// NewApp checks that b is an APK, or split APKs that are each a file, and that
// ART would compile it. b must stay open while the app is in use.
func NewApp(b *build.Build) (*App, error) {
	var parts []*app.App
	switch {
	case b.File == nil:
		return nil, build.ErrNoApp
	case b.App == nil && (b.File.Kind == input.APK || b.File.Kind == input.Splits):
		return nil, b.File.CheckApp()
	case b.File.Kind == input.APK:
		parts = []*app.App{b.App}
	case b.File.Kind == input.Splits && b.File.Bytes() == nil:
		parts = b.App.Parts
	case b.File.Kind == input.Splits:
		return nil, fail(NotAPKs, "%s is an archive of APKs, which may be for many kinds of device", b.Name)
	default:
		return nil, fail(NotAPKs, "%s is %s, which a device cannot install", b.Name, b.File.Kind.Noun())
	}
	a := &App{Build: b}
	for _, part := range parts {
		m, err := part.Manifest()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
		a.apks = append(a.apks, apk{App: part, Manifest: m})
	}
	base := a.apks[0]
	if base.Split != "" {
		return nil, fmt.Errorf("%s is the split %s, and there is no base APK", base.Name, base.Split)
	}
	if err := CheckPackage(base.Package); err != nil {
		return nil, fmt.Errorf("%s: %w", base.Name, err)
	}
	if bans := base.CompilationBans(); len(bans) > 0 {
		return nil, fail(NeverCompiled, "%s sets android:%s, and Android never compiles such an app", base.Package, strings.Join(bans, " and android:"))
	}
	a.Package = base.Package
	return a, nil
}

// stage copies the APKs to a folder, and returns their paths. The names are
// our own, since adb passes a file's name to the device's shell unquoted.
func (a *App) stage(folder string) (paths []string, err error) {
	for i, part := range a.apks {
		f, err := os.Create(filepath.Join(folder, localName(i)))
		if err != nil {
			return nil, err
		}
		if _, err := io.Copy(f, part.Archive.Source()); err != nil {
			f.Close()
			return nil, err
		}
		if err := f.Close(); err != nil {
			return nil, err
		}
		paths = append(paths, f.Name())
	}
	return paths, nil
}

func localName(position int) string {
	if position == 0 {
		return app.BaseAPK
	}
	return fmt.Sprintf("split_%d.apk", position)
}
