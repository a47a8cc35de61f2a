package r8map

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"hash"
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

// A digest compares the hash that R8 states with that of the lines below it,
// whatever their endings. Gradle appends the mapping of the desugared library,
// and people append notes, so the hashed part may end before any class or comment.
type digest struct {
	verdict Integrity
	settled bool
	stated  []byte
	hash    hash.Hash // nil above the line that states it
	pending []byte
}

// add takes the next whole lines of the file.
func (d *digest) add(lines []byte) {
	const label, batch = "# pg_map_hash: SHA-256 ", 16 << 10
	for _, line := range textfile.Lines(borrow(lines)) {
		if d.settled {
			return
		}
		content := textfile.Trim(line)
		switch {
		case content == "":
		case d.hash == nil:
			if value, ok := strings.CutPrefix(content, label); ok {
				d.stated, _ = hex.DecodeString(value) // what is not hex matches nothing
				d.verdict, d.hash = Altered, sha256.New()
			}
			d.settled = content[0] != '#'
		case (line[0] != ' ' || content[0] == '#' && !strings.HasPrefix(content, "# {")) && d.matches():
		default:
			if !strings.HasSuffix(line, content) {
				line = strings.TrimRightFunc(line, textfile.IsBlank)
			}
			if d.pending = append(append(d.pending, line...), '\n'); len(d.pending) > batch {
				d.flush()
			}
		}
	}
}

func (d *digest) flush() {
	d.hash.Write(d.pending)
	d.pending = d.pending[:0]
}

// matches reports whether the hashed part ends here, which settles the verdict.
func (d *digest) matches() bool {
	d.flush()
	if bytes.Equal(d.hash.Sum(d.pending), d.stated) {
		d.verdict, d.settled = Intact, true
	}
	return d.settled
}

// integrity gives the verdict at the end of the file.
func (d *digest) integrity() Integrity {
	if d.hash != nil && !d.settled {
		d.matches()
	}
	return d.verdict
}
