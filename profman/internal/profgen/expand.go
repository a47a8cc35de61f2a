package profgen

import (
	"path/filepath"
	"strings"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/input"
)

func (in *invocation) expandWildcards() error {
	files, err := in.readRules(in.get(rulesOption))
	if err != nil {
		return err
	}
	var classes []*classfile.Class
	for _, operand := range in.operands {
		found, err := in.readClasses(classPath(operand))
		if err != nil {
			return err
		}
		classes = append(classes, found...)
	}
	var l listing
	for _, rule := range baseline.ExpandKeeping(classes, files) {
		l.addLine(rule.String())
	}
	return in.write(in.output(textOption, l.text))
}

// classPath turns "DIR:pkg/Name.class" into a path, and leaves others alone.
func classPath(operand string) string {
	at := strings.LastIndexByte(operand, ':')
	if at < len(filepath.VolumeName(operand)) || !strings.HasSuffix(operand, ".class") {
		return operand
	}
	return filepath.Join(operand[:at], operand[at+1:])
}

func (in *invocation) readClasses(path string) ([]*classfile.Class, error) {
	f, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() // builds pass hundreds of these
	in.read = append(in.read, f.Paths...)
	return f.Classes()
}
