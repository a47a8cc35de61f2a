package app

import "github.com/artprof/artprof/libprofile/profile"

// InContainer reports whether the file has format 041 or later, in which one zip
// entry may hold several.
func (d *Dex) InContainer() bool { return d.contained }

// MemberID returns how Android 17 names and recognises the file. In a container,
// its key has its number, and its checksum is that of the whole zip entry, to which
// Android 16 adds the member's number. Any other file has its usual id.
func (d *Dex) MemberID() profile.DexID {
	id := d.DexID
	if apk, name, _ := id.Key.Parts(); d.contained && !id.Key.IsMember() {
		if apk == "" {
			apk = string(id.Key) // a bare file that is itself named classes.dex
		}
		id.Key = profile.MemberKey(apk, name)
		if d.crc == nil {
			id.Checksum -= uint32(d.member)
		}
	}
	return id
}

// IsMember reports whether an entry with a key of Android 17's was made for this
// member of a container, whatever APK the key names.
func (d *Dex) IsMember(e *profile.Entry) bool {
	id := d.MemberID()
	_, own, _ := id.Key.Parts()
	_, name, _ := e.Key.Parts()
	return d.contained && name == own && e.SameDex(id)
}
