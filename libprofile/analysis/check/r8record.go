package check

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/input"
)

const r8RecordEntry = "BUNDLE-METADATA/com.android.tools/r8.json"

// R8Record is what R8 8.8 and later say of their work in an app bundle.
type R8Record struct {
	Version string `json:"version"`
	// LaidOut is whether R8 placed classes by a startup profile.
	LaidOut bool `json:"laid_out"`
	// Rewritten is whether a DEX file that R8 wrote is no longer in the bundle as it was.
	Rewritten bool `json:"rewritten"`
}

type r8DexFiles struct{ DexFiles []struct{ Checksum string } }

func (c *checker) r8Record() error {
	if c.file.Kind != input.AAB || c.barred != nil && c.barred.code == DuplicateEntry {
		return nil
	}
	blob, err := c.file.Blob(r8RecordEntry)
	if blob == nil {
		return err
	}
	var record struct {
		r8DexFiles
		Version             string
		StartupOptimization struct{ IsDexLayoutOptimizationEnabled bool }
		FeatureSplits       struct{ FeatureSplits []r8DexFiles }
	}
	if err := json.Unmarshal(blob.Data, &record); err != nil {
		if len(c.o.Startup) == 0 {
			return nil // nothing that was asked depends on it
		}
		return fmt.Errorf("%s: %w", blob.Name, err)
	}
	files, _ := c.build.Dex() // they are loaded already
	present := map[string]bool{}
	for _, file := range files {
		sum := sha256.Sum256(file.Bytes())
		present[hex.EncodeToString(sum[:])] = true
	}
	c.R8 = &R8Record{Version: record.Version, LaidOut: record.StartupOptimization.IsDexLayoutOptimizationEnabled}
	for _, module := range append(record.FeatureSplits.FeatureSplits, record.r8DexFiles) {
		for _, file := range module.DexFiles {
			c.R8.Rewritten = c.R8.Rewritten || !present[strings.ToLower(file.Checksum)]
		}
	}
	if c.R8.Rewritten {
		c.note(DexRewritten, byHand("Make the profile after that step, and see that the step keeps each class in its file."),
			"The dex files no longer have the checksums in r8.json, so something rewrote them after R8.")
	}
	return nil
}
