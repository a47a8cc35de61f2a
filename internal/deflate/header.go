package deflate

// The symbols of a header that stand for runs of code lengths.
const (
	repeatPrevious = 16 // 3 to 6 times
	fewZeros       = 17 // 3 to 10
	manyZeros      = 18 // 11 to 138
)

// lengthCodeOrder is the order in which a header lists its own code's lengths.
var lengthCodeOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// A header describes the two codes of a dynamic block.
type header struct {
	litLens, distances int // how many lengths of each code it lists
	listed             int // how many of lengthCodeOrder it lists
	items              []headerItem
	code               code
}

// A headerItem is a code length, or a run symbol with its extra bits.
type headerItem struct{ symbol, extra, extraBits uint8 }

// describe makes h the header for two codes and returns its size in bits.
func (h *header) describe(litLen, distance *code) int {
	h.litLens, h.distances, h.items = litLen.symbols, distance.symbols, h.items[:0]
	// The format lets a run cross from one code to the other, but zlib's never do.
	h.addLengths(litLen.lengths[:litLen.symbols])
	h.addLengths(distance.lengths[:distance.symbols])

	var counts [len(lengthCodeOrder)]uint16
	extraBits := 0
	for _, item := range h.items {
		counts[item.symbol]++
		extraBits += int(item.extraBits)
	}
	h.code.fit(counts[:], 7)
	h.listed = len(lengthCodeOrder)
	for h.listed > 4 && h.code.lengths[lengthCodeOrder[h.listed-1]] == 0 {
		h.listed--
	}
	return 5 + 5 + 4 + 3*h.listed + h.code.cost(counts[:]) + extraBits
}

func (h *header) addLengths(lengths []uint8) {
	for len(lengths) > 0 {
		run := 1
		for run < len(lengths) && lengths[run] == lengths[0] {
			run++
		}
		h.addRun(lengths[0], run)
		lengths = lengths[run:]
	}
}

// addRun covers n equal lengths greedily, longest run symbol first.
func (h *header) addRun(length uint8, n int) {
	for first := true; n > 0; first = false {
		item, covered := headerItem{symbol: length}, 1
		switch {
		case length == 0 && n >= 11:
			covered = min(n, 138)
			item = headerItem{manyZeros, uint8(covered - 11), 7}
		case length == 0 && n >= 3:
			covered = n
			item = headerItem{fewZeros, uint8(covered - 3), 3}
		case !first && n >= 3:
			covered = min(n, 6)
			item = headerItem{repeatPrevious, uint8(covered - 3), 2}
		}
		h.items = append(h.items, item)
		n -= covered
	}
}

func (h *header) write(w *bitWriter) {
	w.put(uint64(h.litLens-257), 5)
	w.put(uint64(h.distances-1), 5)
	w.put(uint64(h.listed-4), 4)
	for _, symbol := range lengthCodeOrder[:h.listed] {
		w.put(uint64(h.code.lengths[symbol]), 3)
	}
	for _, item := range h.items {
		h.code.put(w, item.symbol)
		w.put(uint64(item.extra), uint(item.extraBits))
	}
}
