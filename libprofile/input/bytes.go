package input

import "io"

// Bytes returns the file as it is stored, or nil for split APKs that are not
// one file.
func (f *File) Bytes() *io.SectionReader {
	if f.source == nil {
		return nil
	}
	return f.reader()
}
