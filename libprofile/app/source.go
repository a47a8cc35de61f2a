package app

import "io"

// Source returns the bytes of the whole archive.
func (a *Archive) Source() *io.SectionReader { return io.NewSectionReader(a.source, 0, a.size) }
