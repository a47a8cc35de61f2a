package inflate

// MaxRatio is the most bytes that one byte of a stream can inflate to: a match
// of 258 bytes in every two bits. Callers use it to refuse a claimed size before
// they allocate it.
const MaxRatio = 1032
