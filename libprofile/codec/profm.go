package codec

import (
	"bytes"
	"fmt"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// A .profm, after the magic and version. Its index lists hold differences.
//
//	001  u8 dexCount, u32 bodySize, u32 zlibSize, zlib(head..., classes...)
//	     head: u16 keySize, u16 classCount, key
//	002  u16 dexCount, u32 bodySize, u32 zlibSize, zlib(record...)
//	     record: u16 position, u16 keySize, key, u32 typeCount, u16 classCount, classes
const metaMagic = "prm\x00"

// MetaVersion is a .profm format, as the three digits in its header.
type MetaVersion string

// The .profm formats.
const (
	Meta001 MetaVersion = "001" // class definitions only
	Meta002 MetaVersion = "002" // type counts too; what apps ship
)

func (v MetaVersion) check() error {
	if v != Meta001 && v != Meta002 {
		return fmt.Errorf("%q is not a known .profm format (they are %s and %s)", string(v), Meta001, Meta002)
	}
	return nil
}

// Meta is a .profm: the facts that format 010 lacks and that formats 001 and
// 015 need. It holds no checksums, so little ties it to its profile.
type Meta struct {
	Version MetaVersion
	Entries []MetaEntry
}

// MetaEntry is what a .profm says about one DEX file.
type MetaEntry struct {
	Key       profile.Key
	NumTypes  int // [profile.Unknown] in format 001
	ClassDefs profile.Set[dex.ClassIndex]
}

// HasMetaMagic reports whether data starts like a .profm.
func HasMetaMagic(data []byte) bool { return bytes.HasPrefix(data, []byte(metaMagic)) }

// DecodeMeta reads a .profm of either version.
func DecodeMeta(data []byte) (*Meta, error) {
	r := safebuf.NewReader("header", data)
	m := &Meta{Version: MetaVersion(readMagic(r, metaMagic, "a .profm file"))}
	if err := m.Version.check(); err != nil {
		r.Failf("version", "%w", err)
	}
	var count int
	if m.Version == Meta001 {
		count = int(r.Uint8("dex count"))
	} else {
		count = int(r.Uint16("dex count"))
	}
	size := r.Uint32("body size")
	if size > AppLimitCurrent {
		r.Failf("body size", "%w", &SizeError{int64(size), AppLimitCurrent})
	}
	body := expand(r, r.Uint32("zlib size"), size, nil)
	if err := r.End("zlib stream"); err != nil {
		return nil, err
	}

	r = safebuf.NewReader("inflated body", body)
	var budget Decoder
	readClassDefs := func(e *MetaEntry, count uint16) {
		list := indexList{field: "class index", limit: dex.MaxIDs, deltas: true}
		readSet(r, &list, count, &e.ClassDefs)
		budget.charge(r, list.end)
	}
	var classCounts []uint16
	for len(m.Entries) < count && r.Err() == nil {
		e := MetaEntry{NumTypes: profile.Unknown}
		if m.Version == Meta001 {
			keySize := r.Uint16("key size")
			classCounts = append(classCounts, r.Uint16("class count"))
			e.Key = profile.Key(r.Bytes("key", int(keySize)))
		} else {
			r.Uint16("dex position") // no reader heeds it
			e.Key = profile.Key(r.Bytes("key", int(r.Uint16("key size"))))
			e.NumTypes = readIDCount(r, "type count")
			readClassDefs(&e, r.Uint16("class count"))
		}
		m.Entries = append(m.Entries, e)
	}
	for i, count := range classCounts {
		readClassDefs(&m.Entries[i], count)
	}
	if err := r.End("last dex entry"); err != nil {
		return nil, err
	}
	return m, nil
}

// MetaOf returns the .profm, in format 002, that goes with p. The entries must
// have their type counts and [profile.Entry.ClassDefs]; it shares their sets.
func MetaOf(p *profile.Profile) *Meta {
	m := &Meta{Version: Meta002}
	for _, e := range p.Entries() {
		// A .profm has "!" whatever its profile has.
		apk, name, _ := e.Key.Parts()
		m.Entries = append(m.Entries, MetaEntry{profile.JoinKey(apk, name, "!"), e.NumTypes, e.ClassDefs})
	}
	return m
}

// Encode returns m with the bytes that profgen would write.
func (m *Meta) Encode() ([]byte, error) {
	if err := m.Version.check(); err != nil {
		return nil, err
	}
	body := safebuf.NewWriter(".profm body")
	for position, e := range m.Entries {
		if m.Version == Meta001 {
			body.Uint16("key size", len(e.Key))
			body.Uint16("class count", e.ClassDefs.Len())
			body.String(string(e.Key))
			continue
		}
		if e.NumTypes == profile.Unknown {
			return nil, fmt.Errorf("entry %.80q: a .profm needs the dex file's type count, which only the app can give", e.Key)
		}
		body.Uint16("dex position", position)
		body.Uint16("key size", len(e.Key))
		body.String(string(e.Key))
		body.Uint32("type count", e.NumTypes)
		body.Uint16("class count", e.ClassDefs.Len())
		writeIndexes(body, true, e.ClassDefs.All())
	}
	w := safebuf.NewWriter(".profm " + string(m.Version))
	w.String(metaMagic + string(m.Version) + "\x00")
	if m.Version == Meta001 {
		w.Uint8("dex count", len(m.Entries))
		for _, e := range m.Entries {
			writeIndexes(body, true, e.ClassDefs.All())
		}
	} else {
		w.Uint16("dex count", len(m.Entries))
	}
	content, err := body.Finish()
	if err != nil {
		return nil, err
	}
	writeCompressed(w, content)
	return w.Finish()
}

// Join returns m's entry for each entry of p, in p's order. They are joined by
// key or, as profileinstaller does it, by the DEX file's name in the key. It is
// an error if either has an entry that the other lacks.
func (m *Meta) Join(p *profile.Profile) ([]*MetaEntry, error) {
	if len(m.Entries) != len(p.Entries()) {
		return nil, fmt.Errorf("it lists %d dex files, and the profile %d", len(m.Entries), len(p.Entries()))
	}
	byKey, byName := map[profile.Key]*MetaEntry{}, map[string]*MetaEntry{}
	for i := range m.Entries {
		e := &m.Entries[i]
		_, name, _ := e.Key.Parts()
		byKey[e.Key], byName[name] = e, e
	}
	joined, used := make([]*MetaEntry, len(m.Entries)), map[*MetaEntry]bool{}
	for i, e := range p.Entries() {
		apk, name, _ := e.Key.Parts()
		if joined[i] = byKey[profile.JoinKey(apk, name, "!")]; joined[i] == nil {
			joined[i] = byName[name]
		}
		if joined[i] == nil || used[joined[i]] {
			return nil, fmt.Errorf("it has no entry for %.80q", e.Key)
		}
		used[joined[i]] = true
	}
	return joined, nil
}

// Apply gives p's entries their type counts and class definitions. If anything
// shows that m was made for another profile, it returns an error that says what
// and leaves p unchanged.
func (m *Meta) Apply(p *profile.Profile) error {
	joined, err := m.Join(p)
	if err != nil {
		return err
	}
	for i, e := range p.Entries() {
		switch own, classes := joined[i], max(e.Classes.Len(), e.ClassDefs.Len()); {
		case own.ClassDefs.Len() != classes:
			return fmt.Errorf("it has %d classes for %.80q, and the profile %d", own.ClassDefs.Len(), e.Key, classes)
		case own.NumTypes == profile.Unknown:
		case own.NumTypes < e.Classes.End(), e.NumTypes != profile.Unknown && e.NumTypes != own.NumTypes:
			return fmt.Errorf("it gives %.80q %d types, which the profile contradicts", e.Key, own.NumTypes)
		}
	}
	for i, e := range p.Entries() {
		if e.NumTypes = max(e.NumTypes, joined[i].NumTypes); e.ClassDefs.Empty() {
			e.ClassDefs.Union(joined[i].ClassDefs)
		}
	}
	return nil
}
