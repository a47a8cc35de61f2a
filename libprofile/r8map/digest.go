package r8map

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Integrity is what the hash in a mapping's header says of the text below it.
type Integrity uint8

// The kinds of integrity.
const (
	Unhashed Integrity = iota // the header has no hash, as with ProGuard
	Intact                    // the text is as R8 wrote it, though more may follow
	Altered                   // cut short, or changed in any way, if only in its spacing
)

// checkHash compares the hash that R8 states with that of the lines below it.
// Gradle appends the mapping of the desugared library, so the hashed part may
// end before any class or header.
func checkHash(text string) Integrity {
	const label, headerSize = "# pg_map_hash: SHA-256 ", 4 << 10
	at := strings.Index(text[:min(len(text), headerSize)], label)
	if at < 0 {
		return Unhashed
	}
	stated, body, _ := strings.Cut(text[at+len(label):], "\n")
	stated = strings.TrimSpace(stated)

	hash := sha256.New()
	var buf []byte
	matches := func() bool {
		hash.Write(buf)
		buf = hash.Sum(buf[:0])
		same := hex.EncodeToString(buf) == stated
		buf = buf[:0]
		return same
	}
	for line := range strings.Lines(body) {
		if line[0] != ' ' && matches() {
			return Intact
		}
		buf = append(append(buf, strings.TrimRight(line, "\r\n")...), '\n')
	}
	if matches() {
		return Intact
	}
	return Altered
}
