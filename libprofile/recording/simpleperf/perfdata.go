package simpleperf

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

var le = binary.LittleEndian

// The features, or sections after the samples, that matter here.
const (
	featureFiles         = 128
	featureMeta          = 129
	featureProtobufFiles = 132
)

const (
	headerSize  = 104
	sectionSize = 16
	// maxSmallSection bounds the settings, and the lists of events and their ids.
	maxSmallSection = 16 << 20
)

// perfData is the state of reading a perf.data file.
type perfData struct {
	*session
	file  *io.SectionReader
	files map[string]*symbolFile

	eventNames map[eventCode]string
	events     []event
	eventByID  map[uint64]int
	weighing   int // an index into events, or -1

	mapCount int
	unmapped frames.Frame
	chain    []*frames.Frame
}

type eventCode struct{ kind, config uint64 }

// event is one of the things that was counted.
type event struct{ sampleType, readFormat, period uint64 }

// readPerfData reads the sections at the end first, and then the records:
//
//	"PERFILE2", u64 header size, u64 size of an event, sections of events, records
//	and one that is unused, 256 bits for the features
//
// A section is a u64 offset and a u64 size. Those of the features follow the records.
func (s *session) readPerfData(file *io.SectionReader) error {
	d := &perfData{session: s, file: file, files: map[string]*symbolFile{}, eventNames: map[eventCode]string{}, eventByID: map[uint64]int{}}
	s.Format, d.unmapped.File = "simpleperf perf.data", frames.NewFile("")
	header, err := d.bytes(0, headerSize, headerSize, "header")
	if err != nil {
		return err
	}
	start, size := le.Uint64(header[40:]), le.Uint64(header[48:])
	if size == 0 || !d.holds(start, size) {
		return cutShort(40, "records", io.EOF)
	}
	if err := d.readFeatures(header[72:], start+size); err != nil {
		return err
	}
	if err := d.readEvents(header); err != nil {
		return err
	}
	return d.readRecords(int64(start), int64(size))
}

func (d *perfData) holds(offset, size uint64) bool {
	return offset <= uint64(d.file.Size()) && size <= uint64(d.file.Size())-offset
}

func (d *perfData) bytes(offset, size, limit uint64, what string) ([]byte, error) {
	if !d.holds(offset, size) {
		return nil, cutShort(d.file.Size(), what, io.EOF)
	}
	if size > limit {
		return nil, malformed(int64(offset), what, "its %d bytes are past the limit of %d", size, limit)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(d.file, int64(offset), int64(size)), data)
	return data, cutShort(int64(offset), what, err)
}

func (d *perfData) section(descriptor []byte, limit uint64, what string) ([]byte, error) {
	return d.bytes(le.Uint64(descriptor), le.Uint64(descriptor[8:]), limit, what)
}

func (d *perfData) readFeatures(present []byte, offset uint64) error {
	count := 0
	for _, b := range present {
		count += bits.OnesCount8(b)
	}
	table, err := d.bytes(offset, uint64(count*sectionSize), maxSmallSection, "table of features")
	if err != nil {
		return err
	}
	listsFiles := false
	for feature := range 8 * len(present) {
		if present[feature/8]>>(feature%8)&1 == 0 {
			continue
		}
		var data []byte
		switch feature {
		case featureFiles, featureProtobufFiles:
			listsFiles = true
			if data, err = d.section(table, uint64(d.limits.symbolData), "list of files"); err == nil {
				err = d.readFiles(data, feature == featureProtobufFiles)
			}
		case featureMeta:
			data, err = d.section(table, maxSmallSection, "settings")
			d.readMeta(string(data))
		default:
			if !d.holds(le.Uint64(table), le.Uint64(table[8:])) {
				err = cutShort(d.file.Size(), fmt.Sprint("feature ", feature), io.EOF)
			}
		}
		if err != nil {
			return err
		}
		table = table[sectionSize:]
	}
	if !listsFiles {
		return malformed(72, "features", "the file has no symbols: it is from Linux's perf, or simpleperf was given --no-dump-symbols")
	}
	return nil
}

// readMeta reads keys and values, each ended by a NUL.
func (d *perfData) readMeta(text string) {
	for text != "" {
		var key, value string
		key, text, _ = strings.Cut(text, "\x00")
		value, text, _ = strings.Cut(text, "\x00")
		switch key {
		case "app_package_name":
			d.Package = value
		case "android_sdk_version":
			d.API, _ = strconv.Atoi(value)
		case "event_type_info": // lines of "cpu-clock,1,0"
			for line := range strings.SplitSeq(value, "\n") {
				if parts := strings.SplitN(line, ",", 3); len(parts) == 3 {
					kind, _ := strconv.ParseUint(parts[1], 10, 32)
					config, _ := strconv.ParseUint(parts[2], 10, 64)
					d.eventNames[eventCode{kind, config}] = parts[0]
				}
			}
		}
	}
}

// readEvents reads the list of events. Each is a perf_event_attr and then the
// section of the ids that its samples carry:
//
//	u32 type, u32 size, u64 config, u64 period, u64 sample type, u64 read format, ...
func (d *perfData) readEvents(header []byte) error {
	const usedPart, maxEvents, maxIDs = 40, 1 << 10, 1 << 20
	list, err := d.section(header[24:], maxSmallSection, "list of events")
	if err != nil {
		return err
	}
	size := le.Uint64(header[16:])
	if size < usedPart+sectionSize || len(list) == 0 || uint64(len(list))%size != 0 || uint64(len(list))/size > maxEvents {
		return malformed(16, "list of events", "%d bytes are not 1 to %d events of %d bytes", len(list), maxEvents, size)
	}
	var names []string
	for room := uint64(8 * maxIDs); len(list) > 0; list = list[size:] {
		ids, err := d.section(list[size-sectionSize:], room, "ids of an event")
		if err != nil {
			return err
		}
		for room -= uint64(len(ids)); len(ids) >= 8; ids = ids[8:] {
			d.eventByID[le.Uint64(ids)] = len(d.events)
		}
		names = append(names, d.eventNames[eventCode{uint64(le.Uint32(list)), le.Uint64(list[8:])}])
		d.events = append(d.events, event{period: le.Uint64(list[16:]), sampleType: le.Uint64(list[24:]), readFormat: le.Uint64(list[32:])})
	}
	d.weighing = d.weighingEvent(names)
	return nil
}
