package perfetto

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// The fields of a TracePacket that matter here.
const (
	packetFtrace        = 1
	packetProcessTree   = 2
	packetTime          = 8
	packetSequence      = 10
	packetInterned      = 12
	packetSequenceFlags = 13
	packetStats         = 35
	packetStateCleared  = 41
	packetSystemInfo    = 45
	packetPackages      = 47
	packetZlib          = 50
	packetSample        = 66
	packetServiceEvent  = 69
	packetZstd          = 133
)

const (
	bufferSize = 128 << 10
	// packetTag is field 1 with a length, which is all that a trace consists of.
	packetTag     = 1<<3 | byte(protowire.BytesType)
	maxHeaderSize = 11
)

// packets reads packets to the end of a stream. If that is inside one, cutAt is its
// offset, and otherwise -1.
func (r *reader) packets(in *bufio.Reader, section string, inflated bool) (cutAt int, err error) {
	doc := &protoscan.Document{Section: section}
	var large []byte
	for offset := 0; doc.Err() == nil; {
		head, ended := in.Peek(maxHeaderSize)
		if len(head) == 0 && ended == io.EOF {
			return -1, nil
		}
		if len(head) > 0 && head[0] != packetTag {
			doc.Fail(offset, "packet", fmt.Errorf("starts with %#02x, not %#02x", head[0], packetTag))
			break
		}
		size, n := protowire.ConsumeVarint(head[min(1, len(head)):])
		switch {
		case n < 0 && ended != nil:
			return cutOrFailed(offset, ended)
		case n < 0 || size > MaxPacketSize:
			doc.Fail(offset, "packet", fmt.Errorf("its size is past the limit of %d bytes", MaxPacketSize))
			continue
		case inflated && offset+int(size) > MaxInflatedSize:
			doc.Fail(offset, "packet", fmt.Errorf("is past the limit of %d bytes for compressed packets", MaxInflatedSize))
			continue
		}
		total := 1 + n + int(size)
		var packet []byte
		if total <= in.Size() {
			packet, ended = in.Peek(total)
			_, _ = in.Discard(len(packet)) // the bytes stay valid until the next read
		} else {
			large = slices.Grow(large[:0], total)[:total]
			packet = large
			_, ended = io.ReadFull(in, large)
		}
		if ended != nil {
			return cutOrFailed(offset, ended)
		}
		if err := r.packet(doc.Message(packet[1+n:], offset+1+n), inflated); err != nil {
			return 0, err
		}
		if r.kept > MaxKept {
			doc.Fail(offset, "packet", fmt.Errorf("the trace's names and call stacks are past the limit of %d bytes", MaxKept))
		}
		offset += total
	}
	return 0, doc.Err()
}

// cutOrFailed tells the end of a file, or of a gzip stream that is cut short, from
// a failure to read.
func cutOrFailed(offset int, err error) (cutAt int, _ error) {
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		return offset, nil
	}
	return 0, err
}

// packet reads a packet. Its fields may come in any order, and a sample needs the
// others, so that waits for the end.
func (r *reader) packet(m protoscan.Message, inflated bool) error {
	var s samplePacket
	var time uint64
	for m.Next() {
		switch m.Field {
		case packetFtrace:
			r.ftraceBundle(m.Message())
		case packetProcessTree:
			r.processTree(m.Message())
		case packetSystemInfo:
			r.systemInfo(m.Message())
		case packetPackages:
			r.packageList(m.Message())
		case packetStats:
			r.loss.stats(m.Message())
		case packetServiceEvent:
			r.life.event(m.Message())
		case packetTime:
			time = m.Uint()
		case packetSequence:
			s.sequence = uint32(m.Uint())
		case packetSequenceFlags, packetStateCleared:
			s.cleared = s.cleared || m.Uint()&1 != 0
		case packetInterned:
			s.interned, s.interns = m.Message(), true
		case packetSample:
			s.sample, s.samples = m.Message(), true
		case packetZlib, packetZstd:
			if inflated {
				return &safebuf.FormatError{Section: "compressed packets", Offset: m.Offset(), Field: "packet", Err: errors.New("is compressed again")}
			}
			if err := r.compressed(m.Field == packetZstd, m.Bytes()); err != nil {
				return &safebuf.FormatError{Section: "trace", Offset: m.Offset(), Field: "compressed packets", Err: err}
			}
		}
	}
	if s.samples {
		r.saw(time)
	}
	r.samplePacket(&s)
	return nil
}

// compressed reads the packets that one packet holds.
func (r *reader) compressed(isZstd bool, data []byte) error {
	in, err := r.inflater.open(isZstd, data)
	if err != nil {
		return err
	}
	cutAt, err := r.packets(in, "their content", true)
	if err == nil && cutAt >= 0 {
		err = fmt.Errorf("they end inside the packet at offset %#x of their content", cutAt)
	}
	return err
}

// inflater keeps the decoders from one compressed packet to the next.
type inflater struct {
	zlib     io.ReadCloser
	zstd     *zstd.Decoder
	buffered *bufio.Reader
}

func (f *inflater) open(isZstd bool, data []byte) (_ *bufio.Reader, err error) {
	const maxWindow = 64 << 20
	src := bytes.NewReader(data)
	switch {
	case isZstd && f.zstd == nil:
		f.zstd, err = zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	case isZstd:
		err = f.zstd.Reset(src)
	case f.zlib == nil:
		f.zlib, err = zlib.NewReader(src)
	default:
		err = f.zlib.(zlib.Resetter).Reset(src, nil)
	}
	if err != nil {
		return nil, err
	}
	if f.buffered == nil {
		f.buffered = bufio.NewReaderSize(nil, bufferSize)
	}
	if f.buffered.Reset(f.zlib); isZstd {
		f.buffered.Reset(f.zstd)
	}
	return f.buffered, nil
}

func (f *inflater) close() {
	if f.zstd != nil {
		f.zstd.Close()
	}
}
