package r8map

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
)

// Integrity is what the hash in a mapping's header says of the text below it.
type Integrity uint8

// The kinds of integrity.
const (
	Unhashed Integrity = iota // the header has no hash, as with ProGuard
	Intact                    // the text is as R8 wrote it, though more may follow
	Altered                   // cut short or edited; line endings, blank lines and trailing spaces do not count
)

// checkHash compares the hash that R8 states with that of the lines below it,
// whatever their endings. Gradle appends the mapping of the desugared library,
// and people append notes, so the hashed part may end before any class or comment.
func checkHash(text string) Integrity {
	const label = "# pg_map_hash: SHA-256 "
	var stated string
	hash := sha256.New()
	var buf []byte
	matches := func() bool {
		hash.Write(buf)
		buf = hash.Sum(buf[:0])
		same := hex.EncodeToString(buf) == stated
		buf = buf[:0]
		return same
	}
	for _, line := range textfile.Lines(text) {
		content := textfile.Trim(line)
		switch {
		case content == "":
		case stated == "" && content[0] != '#':
			return Unhashed
		case stated == "":
			if value, ok := strings.CutPrefix(content, label); ok {
				stated = value
			}
		case (line[0] != ' ' || content[0] == '#' && !strings.HasPrefix(content, "# {")) && matches():
			return Intact
		default:
			buf = append(append(buf, strings.TrimRightFunc(line, textfile.IsBlank)...), '\n')
		}
	}
	switch {
	case stated == "":
		return Unhashed
	case matches():
		return Intact
	}
	return Altered
}
