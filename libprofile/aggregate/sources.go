package aggregate

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// sources turns the names of a merge's inputs into paths, one at a time: files as they are,
// the lines of each @list, and the profiles or rule files under each folder.
type sources struct {
	output fs.FileInfo // nil if there is no such file yet
	// take receives each path, and the list and line that name it, if one does.
	take    func(path, listedAt string) error
	ignored Sample
	lists   []string
	// outputIn is the folder in which the output was passed over, if any.
	outputIn string
}

func (s *sources) addArgument(arg string) error {
	list, isList := strings.CutPrefix(arg, "@")
	if !isList || list == "" {
		return s.addPath(arg, "")
	}
	text, err := textfile.ReadFile(list)
	if err != nil {
		return err
	}
	s.lists = append(s.lists, list)
	for number, line := range textfile.Lines(text) {
		if line = textfile.Trim(line); line == "" || line[0] == '#' {
			continue
		}
		path, at := unquote(line), fmt.Sprintf("%s:%d", list, number)
		if err := checkListed(path, list); err != nil {
			return fmt.Errorf("%s: %w", at, err)
		}
		if err := s.addPath(path, at); err != nil {
			return err
		}
	}
	return nil
}

// unquote removes the quotes that Windows' "Copy as path", a spreadsheet or
// Bazel's parameter files put around a path.
func unquote(line string) string {
	for quote, escaped := range map[string]string{`"`: `""`, `'`: `'\''`} {
		if len(line) > 2 && strings.HasPrefix(line, quote) && strings.HasSuffix(line, quote) {
			return strings.ReplaceAll(line[1:len(line)-1], escaped, quote)
		}
	}
	return line
}

// checkListed refuses a list that was written for another working folder, which
// [Options.SkipBad] would otherwise turn into a merge of almost nothing.
func checkListed(path, list string) error {
	if !filepath.IsAbs(path) && !exists(path) && exists(filepath.Join(filepath.Dir(list), path)) {
		return fmt.Errorf("%s is beside the list, but paths in a list start from the current folder, which would have to be %s", path, filepath.Dir(list))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *sources) addPath(path, listedAt string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return s.addFolder(path)
	case err == nil && s.isOutput(info):
		return fmt.Errorf("writing the output would overwrite the input %s; choose another output, or leave that input out", path)
	}
	return s.take(path, listedAt) // which meets any error again, and may skip it
}

func (s *sources) isOutput(info fs.FileInfo) bool {
	return s.output != nil && info.Mode().IsRegular() && os.SameFile(info, s.output)
}

// checkReplace refuses to change an output that lies among the inputs. It may be
// the last run's result, but just as well a recording that exists nowhere else.
func (s *sources) checkReplace(output string, data []byte) error {
	if s.outputIn == "" {
		return nil
	}
	old, err := os.ReadFile(output)
	if err == nil && !bytes.Equal(old, data) {
		return fmt.Errorf("%s lies in the input folder %s, and its content would be lost; delete it first, or write outside that folder", output, s.outputIn)
	}
	return err
}

// addFolder takes the binary profiles under a folder or, if there are none, its
// rule files. So a dump that was saved beside the profiles does no harm.
func (s *sources) addFolder(folder string) error {
	for _, wanted := range []func(path string) bool{isProfileFile, isRuleFile} {
		ignored, taken := Sample{}, 0
		err := walk(folder, func(path string) error {
			// A broken link counts by its name, and fails when it is opened.
			info, err := os.Stat(path)
			if err == nil && s.isOutput(info) && info.Size() > 0 {
				s.outputIn = folder
			}
			if err == nil && (!info.Mode().IsRegular() || s.isOutput(info)) || isBackup(path) || !wanted(path) {
				ignored.add(path)
				return nil
			}
			taken++
			return s.take(path, "")
		})
		if err != nil || taken > 0 {
			s.ignored.join(ignored, "")
			return err
		}
	}
	return fmt.Errorf("the folder %s holds no profile, no .dm and no .txt file of rules", folder)
}

// walk visits what is under a folder, except what is hidden. Unlike
// [filepath.WalkDir] it never holds a whole listing.
func walk(folder string, visit func(path string) error) error {
	dir, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer dir.Close()
	for {
		entries, err := dir.ReadDir(mergeBatch)
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		for _, entry := range entries {
			switch path := filepath.Join(folder, entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir():
				err = walk(path, visit)
			default:
				err = visit(path)
			}
			if err != nil {
				return err
			}
		}
	}
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isBackup(path string) bool {
	return strings.HasSuffix(path, "~") || hasExtension(path, ".bak", ".old", ".orig", ".tmp")
}

// isProfileFile also goes by the name, so that a damaged profile is reported
// and not passed over.
func isProfileFile(path string) bool {
	if hasExtension(path, ".prof", ".dm") {
		return true
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return startsAsProfile(f)
}

func startsAsProfile(f *os.File) bool {
	var start [4]byte
	n, _ := f.ReadAt(start[:], 0)
	return codec.HasMagic(start[:n])
}

// isRuleFile wants a rule with a descriptor among the first lines: a lone word,
// as in a note, would pass for a class.
func isRuleFile(path string) bool {
	if !hasExtension(path, ".txt") {
		return false
	}
	text, err := textfile.ReadFile(path)
	if err != nil {
		return true // to be reported
	}
	const firstLines = 10
	tried := 0
	for _, line := range textfile.Lines(text) {
		for rule, bad := range rules.Scan(path, line, rules.Standard) {
			if bad == nil && strings.Contains(dex.FromUTF8(line), rule.Class) && !dex.IsPrimitive(rule.Class) {
				return true
			}
			if tried++; tried == firstLines {
				return false
			}
		}
	}
	return false
}
