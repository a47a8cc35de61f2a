// Package manifest reads the few facts of an AndroidManifest.xml that bear on
// profiles, from the compiled forms that APKs and app bundles hold.
package manifest

import (
	"bytes"
	"strconv"
)

// MaxSize is the largest manifest worth reading, in bytes.
const MaxSize = 16 << 20

// Manifest is what an app says about itself.
type Manifest struct {
	Package string // the application id, such as "com.example.app"
	MinAPI  int    // 0 if it is not stated as a number
}

// Parse reads a manifest in binary XML, as in an APK, or as the protocol buffer
// in an app bundle. Errors are of type [*safebuf.FormatError].
func Parse(data []byte) (Manifest, error) {
	read := readProto
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		read = readBinary
	}
	var m Manifest
	if err := read(data, &m); err != nil {
		return Manifest{}, err
	}
	return m, nil
}

// set takes one attribute of an element.
func (m *Manifest) set(element, attribute, value string) {
	switch {
	case element == "manifest" && attribute == "package":
		m.Package = value
	case element == "uses-sdk" && attribute == "minSdkVersion":
		// A preview's code name is no number, and leaves 0.
		if level, err := strconv.ParseUint(value, 10, 16); err == nil {
			m.MinAPI = int(level)
		}
	}
}
