package profile

import (
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// Parts takes apart a key of any format. apk is "" in the bare keys of a
// shipped profile, and dexName is always set:
//
//	classes2.dex               "", classes2.dex
//	base.apk                   base.apk, classes.dex
//	base.apk!classes2.dex      base.apk, classes2.dex
//	base.apk:classes2.dex      the same, before Android 8.1
//	core.jar!classes2.dex:pkg  core.jar, classes2.dex, pkg
func (k Key) Parts() (apk, dexName, annotation string) {
	if base, suffix := k.Split(); !dex.IsEntryName(suffix) && hasCodeExtension(string(base)) {
		k, annotation = base, suffix
	}
	s := string(k)
	at := strings.LastIndexAny(s, "!:")
	if dex.IsEntryName(s[at+1:]) {
		return s[:max(at, 0)], s[at+1:], annotation
	}
	return s, dex.EntryName(1), annotation
}

// JoinKey reverses [Key.Parts], without the annotation.
func JoinKey(apk, dexName, separator string) Key {
	switch {
	case apk == "":
		return Key(dexName)
	case dexName == dex.EntryName(1):
		return Key(apk)
	}
	return Key(apk + separator + dexName)
}

// hasCodeExtension tells the colon before an annotation from one in a file's name.
func hasCodeExtension(s string) bool {
	return strings.HasSuffix(s, ".dex") || strings.HasSuffix(s, ".jar") || strings.HasSuffix(s, ".apk")
}
