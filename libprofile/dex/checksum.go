package dex

import (
	"fmt"
	"hash/adler32"
)

// ChecksumError is a file whose bytes do not have the checksum in its header.
type ChecksumError struct{ Claimed, Actual uint32 }

func (e *ChecksumError) Error() string {
	return fmt.Sprintf("the file is damaged or was edited: its header has the checksum %08x, and its bytes have %08x", e.Claimed, e.Actual)
}

// VerifyChecksum reads the whole file, which [Parse] does not, and returns a
// [*ChecksumError] if ART would refuse it for its checksum.
func (f *File) VerifyChecksum() error {
	const afterChecksum = 12
	if actual := adler32.Checksum(f.data[f.start+afterChecksum : f.start+f.FileSize]); actual != f.Checksum {
		return &ChecksumError{f.Checksum, actual}
	}
	return nil
}
