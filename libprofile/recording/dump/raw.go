package dump

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// IsRaw reports whether text, of which the first line is enough, is a dump made
// without --dump-classes-and-methods.
func IsRaw(text string) bool {
	text = strings.TrimLeftFunc(text, textfile.IsBlank)
	for _, start := range [...]string{"=== Dex files", "=== profile ===", "=== reference profile ===", "ProfileInfo [", "ProfileInfo:"} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// part is where in the raw form a line stands.
type part uint8

const (
	betweenEntries part = iota
	ignoredList         // of dex files or of extra descriptors
	entryHeading
	methodList
	classList
)

type rawParser struct {
	*Dump
	part  part
	flags profile.Flags // of the current list of methods
}

func (d *Dump) parseRaw(name, text string) error {
	p, last, endsEmpty := rawParser{Dump: d}, 0, false
	for number, line := range textfile.Lines(text) {
		if line = textfile.Trim(line); line == "" {
			continue
		}
		if cause := p.line(number, line); cause != "" {
			return &Error{name, number, cause}
		}
		last, endsEmpty = number, saysEmpty(line)
	}
	// Nothing counts the entries or closes the last, so a cut within or after a list of classes does not show.
	if p.part != classList && !endsEmpty {
		return &Error{name, last, "the dump is cut short: it does not end with a list of classes"}
	}
	return nil
}

// saysEmpty reports whether a line stands for the entries of a profile that has none.
func saysEmpty(line string) bool { return line == "-empty-" || line == "ProfileInfo: empty" }

// line takes in a line, or says what is wrong with it.
func (p *rawParser) line(number int, line string) (cause string) {
	heading, numbers, _ := strings.Cut(line, ":")
	switch {
	case len(line) > rules.MaxLineSize:
		return fmt.Sprintf("the line is longer than the limit of %d bytes", rules.MaxLineSize)
	case strings.HasPrefix(line, "=== Dex files") || heading == "extra descriptors":
		p.part = ignoredList
	case IsRaw(line) || saysEmpty(line):
		p.part = betweenEntries
	case strings.Contains(line, " [index="):
		p.part = entryHeading
		return p.entry(line)
	case p.part == ignoredList:
	case p.part != betweenEntries && p.startList(heading):
		if numbers != "" {
			return fmt.Sprintf("%s is listed in numbers, not names: the dump was made without that dex file, or the profile is of another build than the installed app", p.Dex[len(p.Dex)-1].Key)
		}
	case p.part == methodList:
		return p.method(number, line)
	case p.part == classList:
		class, ok := dex.FromJavaType(dex.FromUTF8(line))
		if !ok || class == "V" {
			return fmt.Sprintf("%.100q is not a class name", line)
		}
		p.Rules = append(p.Rules, rules.Rule{Line: number, Class: class})
	default:
		return fmt.Sprintf("%.100q is in no list of methods or classes", line)
	}
	return ""
}

func (p *rawParser) startList(heading string) bool {
	switch heading {
	case "hot methods", "methods":
		p.part, p.flags = methodList, profile.Hot
	case "startup methods":
		p.part, p.flags = methodList, profile.Startup
	case "post startup methods":
		p.part, p.flags = methodList, profile.PostStartup
	case "classes":
		p.part = classList
	default:
		return false
	}
	return true
}

// entry reads "KEY [index=0] [checksum=e2472af2]". Android 8 prints no checksum.
func (p *rawParser) entry(line string) (cause string) {
	key, rest, _ := strings.Cut(line, " [index=")
	entry := Dex{Key: key}
	if _, rest, stated := strings.Cut(rest, " [checksum="); stated {
		digits, _, closed := strings.Cut(rest, "]")
		checksum, err := strconv.ParseUint(digits, 16, 32)
		if err != nil || !closed {
			return fmt.Sprintf("the checksum %.20q is not a 32-bit hexadecimal number", digits)
		}
		entry.Checksum = uint32(checksum)
	}
	p.Dex = append(p.Dex, entry)
	return ""
}

// method reads a method. A hot one is followed by its inline caches, as "[...],".
func (p *rawParser) method(number int, line string) (cause string) {
	end := strings.IndexByte(line, ')') + 1
	class, name, signature, ok := dex.ParseJavaMethod(dex.FromUTF8(line[:end]))
	if caches := line[end:]; !ok || signature == "" || caches != "" && caches[0] != '[' {
		return fmt.Sprintf(`%.100q is not a method, such as "int a.B.f(long)"`, line)
	}
	params, result := dex.CutSignature(signature)
	p.Rules = append(p.Rules, rules.Rule{Line: number, Kind: rules.MethodRule, Flags: p.flags, Class: class, Name: name, Params: params, Return: result})
	return ""
}
