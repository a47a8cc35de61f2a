package codec

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// Format 001, after the magic and version:
//
//	u16 dexCount
//	per dex  u16 keySize, u16 methodCount, u16 classCount, u32 checksum, key,
//	         index list of methods, index list of class definitions

func (d *Decoder) read001(r *safebuf.Reader) error {
	for range d.listed {
		keySize, methodCount, classCount := r.Uint16("key size"), r.Uint16("method count"), r.Uint16("class count")
		id := profile.DexID{Checksum: r.Uint32("checksum"), NumTypes: profile.Unknown, NumMethods: profile.Unknown}
		e := d.addEntry(r, id, keySize)
		if e == nil {
			break
		}
		methods, classes := V001.indexList("method index", dex.MaxIDs), V001.indexList("class index", dex.MaxIDs)
		readSet(r, &methods, methodCount, e.With(profile.Hot))
		readSet(r, &classes, classCount, &e.ClassDefs)
		d.charge(r, methods.end+classes.end)
	}
	return r.End("last dex entry")
}

func write001(w *safebuf.Writer, p *profile.Profile) {
	w.Uint16("dex count", len(p.Entries()))
	for _, e := range p.Entries() {
		methods := e.Methods(profile.AllFlags)
		w.Uint16("key size", len(e.Key))
		w.Uint16("method count", methods.Len())
		w.Uint16("class count", e.ClassDefs.Len())
		w.Raw32(e.Checksum)
		w.String(string(e.Key))
		writeIndexes(w, false, methods.All())
		writeIndexes(w, false, e.ClassDefs.All())
	}
}
