package manifest

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/artprof/artprof/internal/protoscan"
)

// DMConfigEntry is the name of a [DMConfig] inside a .dm archive.
const DMConfigEntry = "config.pb"

// enableEmbeddedProfile is a field of ART's DexMetadataConfig.
const enableEmbeddedProfile = 1

// DMConfig is the config.pb of a .dm archive.
type DMConfig struct {
	// EmbeddedProfile lets ART use the profile in the APK's assets/art-profile.
	EmbeddedProfile bool
}

// ParseDMConfig reads a config.pb. Errors are of type [*safebuf.FormatError].
func ParseDMConfig(data []byte) (DMConfig, error) {
	config := DMConfig{EmbeddedProfile: true}
	doc := protoscan.Document{Section: "protocol buffer"}
	for m := doc.Message(data, 0); m.Next(); {
		if m.Field == enableEmbeddedProfile {
			config.EmbeddedProfile = m.Uint() != 0
		}
	}
	return config, doc.Err()
}

// Encode returns c as a config.pb.
func (c DMConfig) Encode() []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, enableEmbeddedProfile, protowire.VarintType), protowire.EncodeBool(c.EmbeddedProfile))
}
