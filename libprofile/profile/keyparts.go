package profile

import (
	"strconv"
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
//	base.apk!1                 the same, as a member of a DEX container on Android 17
//	core.jar!classes2.dex:pkg  core.jar, classes2.dex, pkg
func (k Key) Parts() (apk, dexName, annotation string) {
	if base, suffix := k.Split(); !dex.IsEntryName(suffix) && (hasCodeExtension(string(base)) || base.IsMember()) {
		k, annotation = base, suffix
	}
	if apk, index, ok := cutMember(string(k)); ok {
		return apk, dex.EntryName(index + 1), annotation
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

// MemberKey returns the key that Android 17 gives a member of a DEX 041 container.
// It has the file's number in the APK, from 0, in place of its name.
func MemberKey(apk, dexName string) Key {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(dexName, "classes"), ".dex"))
	if err != nil {
		number = 1
	}
	return Key(apk + "!" + strconv.Itoa(max(number-1, 0)))
}

// IsMember reports whether k is a [MemberKey], annotated or not.
func (k Key) IsMember() bool {
	_, _, ok := cutMember(string(k))
	if base, annotation := k.Split(); !ok && annotation != "" {
		_, _, ok = cutMember(string(base))
	}
	return ok
}

func cutMember(s string) (apk string, index int, ok bool) {
	at := strings.LastIndexByte(s, '!')
	if at <= 0 || at == len(s)-1 || s[at+1] < '0' || s[at+1] > '9' {
		return "", 0, false
	}
	n, err := strconv.ParseUint(s[at+1:], 10, 16)
	return s[:at], int(n), err == nil
}

// Renamed returns the key of a DEX file in k's own style, with k's annotation.
func (k Key) Renamed(apk, dexName, separator string) Key {
	_, _, annotation := k.Parts()
	if k.IsMember() && apk != "" {
		return MemberKey(apk, dexName).Annotated(annotation)
	}
	return JoinKey(apk, dexName, separator).Annotated(annotation)
}

// hasCodeExtension tells the colon before an annotation from one in a file's name.
func hasCodeExtension(s string) bool {
	return strings.HasSuffix(s, ".dex") || strings.HasSuffix(s, ".jar") || strings.HasSuffix(s, ".apk")
}
