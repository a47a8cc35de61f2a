package manifest

import "github.com/artprof/artprof/internal/protoscan"

// DMConfig is the config.pb of a .dm archive.
type DMConfig struct {
	// EmbeddedProfile lets ART use the profile in the APK's assets/art-profile.
	EmbeddedProfile bool
}

// ParseDMConfig reads a config.pb. Errors are of type [*safebuf.FormatError].
func ParseDMConfig(data []byte) (DMConfig, error) {
	const enableEmbeddedProfile = 1
	config := DMConfig{EmbeddedProfile: true}
	doc := protoscan.Document{Section: "protocol buffer"}
	for m := doc.Message(data, 0); m.Next(); {
		if m.Field == enableEmbeddedProfile {
			config.EmbeddedProfile = m.Uint() != 0
		}
	}
	return config, doc.Err()
}
