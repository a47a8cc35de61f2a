package textfile

import (
	"bytes"
	"io"
)

// MarkedEncoding names, for a message, the encoding of a file that starts with a
// byte-order mark. It returns "" for any other file.
func MarkedEncoding(content io.ReaderAt) string {
	start := make([]byte, 3)
	n, _ := content.ReadAt(start, 0) // a shorter file has no mark
	for mark, name := range map[string]string{"\xef\xbb\xbf": "UTF-8 with a byte-order mark", "\xff\xfe": "UTF-16LE", "\xfe\xff": "UTF-16BE"} {
		if bytes.HasPrefix(start[:n], []byte(mark)) {
			return name
		}
	}
	return ""
}
