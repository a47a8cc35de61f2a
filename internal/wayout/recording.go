package wayout

import (
	"errors"

	"github.com/artprof/artprof/libprofile/recording"
)

func forRecording(err error) string {
	if e, ok := errors.AsType[*recording.ObfuscatedError](err); ok {
		if e.Mapped {
			return "add --apk with the build that was recorded, which shows whether the mapping fits"
		}
		return "add --mapping with the mapping of the build that was recorded"
	}
	switch {
	case errors.As(err, new(*recording.CutShortError)):
		return "record it again and let the device finish the file, or add --partial to use what it has"
	case errors.As(err, new(*recording.MismatchError)):
		return "give the build that was recorded"
	case errors.As(err, new(*recording.NeedsAppError)):
		return "add --apk with the build that it is for"
	case errors.As(err, new(*recording.ForeignMappingError)):
		return "give the mapping of the build that was recorded"
	}
	return ""
}
