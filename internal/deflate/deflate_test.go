package deflate

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/artprof/artprof/internal/testbytes"
	"github.com/artprof/artprof/internal/testenv"
)

// zlibDigests holds, for each group of inputs, the SHA-256 of zlib 1.2.13's
// streams one after another. TestAgainstZlib prints a digest that is out of
// date; never take one from this package's own output.
var zlibDigests = map[string]string{
	"code":        "ed0baee70de9349bc629cc8125edfe10a266cfd20fd3bddd0dd7f2eaa7504b84",
	"far":         "cda97082b5f1bb0f34670b52a54c91a2fbbffc1f383a182d32945bd691971ee2",
	"full block":  "8ec74e59ac43a14d7c105ac917b18f8f6b23246b809ab075f0658b0553e01a70",
	"large":       "999061881474ced19b7623002fca7e8951098156c3d735e0f69b51d2b717efbf",
	"long codes":  "79c9892a3ff649133e0956ba63c3bdfb08679ee583f669cf2352e2e2774bbb31",
	"mixed":       "cae050031a2ced82536a37a7439bbe6d46108bcb3ced29f6116715b50e037c4e",
	"noise":       "5e3385ccb18f23475d8c11d481eb06e702d5f1b9464945b65854e1cc81c82f5f",
	"profile":     "da69947b5f09d5fab8e99774e7082399c198800c097bb36ed91b5ea06b04f2b8",
	"runs":        "a7887d8845b3e193f730625c5f85e4a494d8fb988e39aa6f976d56e0afaf6a75",
	"skewed":      "13d0ed3b7ef420a514ecd5152419a87e15a681c7298821b3f66da4980c1ef523",
	"window edge": "bd98d5070fb09394ce6a2bab89ea9d4ebfe8041aee2fceee71392554079c541b",
}

// groups returns the inputs, by what they try.
var groups = sync.OnceValue(func() map[string][][]byte {
	groups := map[string][][]byte{
		"full block":  fullBlocks(),
		"window edge": windowEdges(),
		"long codes":  longCodes(),
		"large":       {testbytes.Profile.Generate(1, 2<<20), make([]byte, 5<<20)},
	}
	for _, shape := range testbytes.Shapes {
		for size := 0; size < 300_000; size += 1 + size/5 {
			groups[shape.Name] = append(groups[shape.Name], shape.Generate(uint64(size), size))
		}
	}
	return groups
})

// unmatchable returns bytes in which no three occur twice, for a size up to 64 KiB.
func unmatchable(size int) []byte {
	var data []byte
	for i := 0; len(data) < size; i++ {
		data = append(data, byte(i>>7%128), byte(128+i%128))
	}
	return data[:size]
}

// fullBlocks returns inputs that end at, and just beside, a block's last token.
func fullBlocks() [][]byte {
	return [][]byte{unmatchable(blockTokens - 1), unmatchable(blockTokens), unmatchable(blockTokens + 1)}
}

// windowEdges returns inputs with a match from about the greatest distance at
// about the place where the window first slides, ending near there or going on.
func windowEdges() (inputs [][]byte) {
	const slide = 2*windowSize - lookahead
	for at := slide - 1; at <= slide+2; at++ {
		for distance := maxDistance - 1; distance <= maxDistance+1; distance++ {
			for _, size := range []int{2*windowSize - 1, 2 * windowSize, 2*windowSize + 1} {
				data := make([]byte, size)
				// The literals in front make a token start at the word.
				copy(data[at-distance-4:], "abcdword")
				copy(data[at-4:], "ABCDword")
				inputs = append(inputs, data)
			}
		}
	}
	return inputs
}

// longCodes returns inputs whose best code has words of more than 15 bits, as
// their rarest bytes occur a Fibonacci number of times.
func longCodes() (inputs [][]byte) {
	for rare := 7; rare <= 11; rare++ {
		data, at := unmatchable(16_000), 0
		for symbol, n, next := 100, 1, 2; symbol < 100+rare; symbol, n, next = symbol+1, next, n+next {
			for range n {
				data[at] = byte(symbol)
				at += 34
			}
		}
		inputs = append(inputs, data)
	}
	return inputs
}

func digest(streams [][]byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(streams...)))
}

func TestRecordedDigests(t *testing.T) {
	for name, inputs := range groups() {
		var streams [][]byte
		for _, input := range inputs {
			streams = append(streams, Zlib(nil, input))
		}
		if got := digest(streams); got != zlibDigests[name] {
			t.Errorf("%s: the streams are not zlib's; TestAgainstZlib tells which", name)
		}
	}
}

// compressScript answers each length-prefixed input with its stream, likewise prefixed.
const compressScript = `
import sys, zlib
while size := sys.stdin.buffer.read(4):
    stream = zlib.compress(sys.stdin.buffer.read(int.from_bytes(size, "big")), 1)
    sys.stdout.buffer.write(len(stream).to_bytes(4, "big") + stream)
`

func runPython(t *testing.T, script string, stdin []byte) []byte {
	t.Helper()
	cmd := exec.Command(testenv.Tool(t, "python3"), "-c", script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestAgainstZlib(t *testing.T) {
	version := string(runPython(t, "import zlib; print(zlib.ZLIB_RUNTIME_VERSION, end='')", nil))
	if strings.Contains(version, "zlib-ng") {
		t.Skipf("Python uses %s, whose streams are not stock zlib's", version)
	}
	for name, inputs := range groups() {
		var request []byte
		for _, input := range inputs {
			request = append(binary.BigEndian.AppendUint32(request, uint32(len(input))), input...)
		}
		reply := bytes.NewBuffer(runPython(t, compressScript, request))
		var streams [][]byte
		for i, input := range inputs {
			want := reply.Next(int(binary.BigEndian.Uint32(reply.Next(4))))
			if got := Zlib(nil, input); !bytes.Equal(got, want) {
				t.Errorf("%s, input %d (%d bytes): differs from zlib %s after %d bytes",
					name, i, len(input), version, commonPrefix(got[:min(len(got), len(want))], want))
			}
			streams = append(streams, want)
		}
		if want := digest(streams); zlibDigests[name] != want {
			t.Errorf("zlibDigests should have %q: %q,", name, want)
		}
	}
}

func TestAppends(t *testing.T) {
	const want = "head" + "\x78\x01\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15"
	dirty := bytes.Repeat([]byte{0xff}, 100)
	for _, dst := range [][]byte{[]byte("head"), append(dirty[:0], "head"...)} {
		if got := Zlib(dst, []byte("hello")); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkZlib(b *testing.B) {
	for _, shape := range []testbytes.Shape{testbytes.Profile, testbytes.Code, testbytes.Noise} {
		data := shape.Generate(1, 128<<10)
		b.Run(shape.Name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			var stream []byte
			for b.Loop() {
				stream = Zlib(stream[:0], data)
			}
		})
	}
}
