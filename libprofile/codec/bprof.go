package codec

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// A bprof has no magic and no checksums:
//
//	per dex     u8 locationSize, location
//	u8 0
//	to the end  u32 dexNumber, u32 methodIndex

// OrderedMethod is one step of a bprof, the order in which a device compiles
// methods while it boots.
type OrderedMethod struct {
	Location dex.Location
	Index    dex.MethodIndex
}

// EncodeBprof returns methods as a bprof, keeping their order and repeats.
func EncodeBprof(methods []OrderedMethod) ([]byte, error) {
	w := safebuf.NewWriter("bprof")
	numbers := map[dex.Location]int{}
	for _, m := range methods {
		if _, seen := numbers[m.Location]; seen {
			continue
		}
		if n := len(m.Location); n == 0 || n > 0xff {
			w.Failf("location", "%.80q is %d bytes long; a bprof holds 1 to 255", m.Location, n)
		}
		numbers[m.Location] = len(numbers)
		w.Uint8("location size", len(m.Location))
		w.String(string(m.Location))
	}
	w.Uint8("end of locations", 0)
	for _, m := range methods {
		w.Uint32("dex number", numbers[m.Location])
		w.Uint32("method index", int(m.Index))
	}
	return w.Finish()
}

// DecodeBprof reverses [EncodeBprof].
func DecodeBprof(data []byte) ([]OrderedMethod, error) {
	r := safebuf.NewReader("bprof", data)
	var locations []dex.Location
	for size := r.Uint8("location size"); size != 0; size = r.Uint8("location size") {
		locations = append(locations, dex.Location(r.Bytes("location", int(size))))
	}
	var methods []OrderedMethod
	for r.More() {
		number := r.Uint32("dex number")
		if int64(number) >= int64(len(locations)) {
			r.Failf("dex number", "%d is out of range: the file lists %d", number, len(locations))
			break
		}
		index := r.Uint32("method index")
		if index >= dex.MaxIDs {
			r.Failf("method index", "%d is more than a dex file can have", index)
		}
		methods = append(methods, OrderedMethod{locations[number], dex.MethodIndex(index)})
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return methods, nil
}
