package source

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testrecording"
)

func TestInflatingStopsAtTheLimit(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	data := testrecording.Report()
	limit := int64(len(data))
	if _, err := readSpooled("r", bytes.NewReader(data), limit); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	const more = 1000
	larger := bytes.NewReader(append(data, make([]byte, more)...))
	if _, err := readSpooled("r", larger, limit); err == nil || !strings.HasPrefix(err.Error(), "r: inflates to more than the limit") {
		t.Errorf("past the limit: %v", err)
	}
	if left, _ := os.ReadDir(folder); larger.Len() != more-1 || len(left) > 0 {
		t.Errorf("%d bytes were not read, and the files %v are left", larger.Len(), left)
	}
}
