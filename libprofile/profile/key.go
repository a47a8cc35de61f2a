package profile

import (
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// Key names a DEX file inside a profile: "base.apk" or "base.apk!classes2.dex".
// In boot profiles ":package" may follow, to say which app ran the code.
type Key string

// KeyOf returns the key of the DEX file at a location: its last path component.
func KeyOf(location dex.Location) Key {
	return Key(location[strings.LastIndexByte(string(location), '/')+1:])
}

// Annotated returns k with an annotation added; "" adds none.
func (k Key) Annotated(annotation string) Key {
	if annotation == "" {
		return k
	}
	return k + ":" + Key(annotation)
}

// Split returns the parts of k before and after its last colon.
func (k Key) Split() (base Key, annotation string) {
	if at := strings.LastIndexByte(string(k), ':'); at >= 0 {
		return k[:at], string(k[at+1:])
	}
	return k, ""
}

// Names reports whether k is base, annotated or not, and returns the
// annotation. Unlike [Key.Split] it is not misled by a colon in a file's name.
func (k Key) Names(base Key) (annotation string, ok bool) {
	if k == base {
		return "", true
	}
	own, annotation := k.Split()
	return annotation, own == base
}
