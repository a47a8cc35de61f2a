package android

// API levels that bear on driving a device from its shell.
const (
	// FirstHonestStatusAPI is the first that reports "verify", and not
	// "speed-profile", for an app compiled with an empty profile.
	FirstHonestStatusAPI = 31
	// FirstDropCachesAPI is the first whose shell can drop the page cache.
	FirstDropCachesAPI = 31
	// FirstShellDumpAPI is the first that dumps a profile as rules without root.
	FirstShellDumpAPI = 33
	// FirstARTServiceAPI is the first to have "pm art".
	FirstARTServiceAPI = 34
)

// KeepsRuntimeImage reports whether a device may save a runtime image for an
// uncompiled app, which speeds up its later launches, and keep that image when
// the app is compiled again. module is the version code of the ART module, or 0
// if that is not known.
func KeepsRuntimeImage(api int, module int64) bool {
	const firstSaving, firstClearing = 340800000, 350800000
	switch {
	case api < FirstModuleAPI || api > FirstARTServiceAPI:
		return false
	case api == FirstARTServiceAPI:
		return module < firstClearing
	}
	return module == 0 || module >= firstSaving
}
