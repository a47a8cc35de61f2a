package manifest

import "github.com/artprof/artprof/libprofile/safebuf"

// DMConfig is the config.pb of a .dm archive.
type DMConfig struct {
	// EmbeddedProfile lets ART use the profile in the APK's assets/art-profile.
	EmbeddedProfile bool
}

// ParseDMConfig reads a config.pb. Errors are of type [*safebuf.FormatError].
func ParseDMConfig(data []byte) (DMConfig, error) {
	const enableEmbeddedProfile = 1
	config := DMConfig{EmbeddedProfile: true}
	r := safebuf.NewReader("protocol buffer", data)
	eachField(r, func(field, number uint64) {
		if field == enableEmbeddedProfile {
			config.EmbeddedProfile = number != 0
		}
	})
	return config, r.Err()
}
