package piped

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func TestReadsAcrossChunks(t *testing.T) {
	for _, size := range []int{0, 1, chunkSize, 2*chunkSize + 5} {
		want := strings.Repeat("abcdefg", size/7+1)[:size]
		d, err := Read(iotest.HalfReader(strings.NewReader(want)), int64(size))
		if err != nil || d.String() != want {
			t.Fatalf("%d bytes came back changed (error: %v)", size, err)
		}
		offset := max(size-chunkSize-3, 0)
		got := make([]byte, size-offset+1)
		if n, err := d.ReadAt(got, int64(offset)); err != io.EOF || string(got[:n]) != want[offset:] {
			t.Errorf("%d bytes from %d: got %d and the error %v", size, offset, n, err)
		}
	}
}

func TestPassesOnAnEarlyEnd(t *testing.T) {
	if _, err := Read(iotest.ErrReader(io.ErrUnexpectedEOF), 10); err != io.ErrUnexpectedEOF {
		t.Errorf("got the error %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRefusalCostsOnlyTheLimit(t *testing.T) {
	const limit = 32 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read(endless{}, limit)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err != ErrTooLong || taken > limit*5/4 {
		t.Errorf("took %d bytes, and gave the error %v", taken, err)
	}
}
