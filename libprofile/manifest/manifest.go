// Package manifest reads the facts of an AndroidManifest.xml that bear on
// profiles, from the compiled forms that APKs and app bundles hold.
package manifest

import "bytes"

// MaxSize is the largest manifest worth reading, in bytes.
const MaxSize = 16 << 20

// Manifest is what an app, or one split of it, says about itself. An attribute
// that refers to a resource, as "@bool/debug" does, counts as absent.
type Manifest struct {
	Package     string // the application id, such as "com.example.app"
	VersionCode int64
	MinAPI      int // 0 if it is not stated as a number

	Split          string // "" in a base APK
	ConfigForSplit string // the feature that a configuration split belongs to; "" for the base
	FeatureSplit   bool
	HasCode        bool // true unless the manifest denies it

	// ART compiles no app that has one of these three.
	Debuggable, VMSafeMode, UseEmbeddedDex bool
	// Profileable lets the shell profile a release build.
	Profileable bool

	// Launcher is the full name of the first enabled activity or alias that a
	// launcher shows, or "".
	Launcher string
	// StartsInstaller is whether androidx.startup runs profileinstaller's
	// initializer, and InstallerReceiver whether its receiver takes broadcasts.
	StartsInstaller, InstallerReceiver bool
}

// Parse reads a manifest in binary XML, as in an APK, or as the protocol buffer
// in an app bundle. Errors are of type [*safebuf.FormatError].
func Parse(data []byte) (Manifest, error) {
	read := readProto
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		read = readBinary
	}
	w := walker{Manifest: Manifest{HasCode: true}}
	if err := read(data, &w); err != nil {
		return Manifest{}, err
	}
	return w.Manifest, nil
}

// CompilationBans returns the attributes that keep ART from compiling the app.
func (m Manifest) CompilationBans() []string {
	var names []string
	if m.Debuggable {
		names = append(names, "debuggable")
	}
	if m.VMSafeMode {
		names = append(names, "vmSafeMode")
	}
	if m.UseEmbeddedDex {
		names = append(names, "useEmbeddedDex")
	}
	return names
}
