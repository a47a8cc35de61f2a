package aosp

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/resolve"
	"github.com/artprof/artprof/libprofile/rules"
)

func (c *command) create() error {
	switch {
	case c.rulesPath == "":
		return usagef("--generate-boot-profile needs --create-profile-from")
	case len(c.apks) == 0:
		return usagef("--create-profile-from needs --apk")
	case len(c.locations) == 0:
		return usagef("--create-profile-from needs --dex-location, such as --dex-location=base.apk")
	case !c.reference.given():
		return usagef("--create-profile-from needs --reference-profile-file, for the output")
	case len(c.profiles) > 0:
		return usagef("--create-profile-from takes no --profile-file; its output is --reference-profile-file")
	}
	collectLate()
	dexes, err := c.openAPKs()
	if err != nil {
		return err
	}
	// Inflating takes longest, so the rules are parsed meanwhile.
	var text *rules.File
	parsed := make(chan error, 1)
	go func() {
		var err error
		text, err = rules.ReadFile(c.rulesPath, rules.Profman)
		parsed <- err
	}()
	classpath, err := resolve.Load(dexes)
	if err := <-parsed; err != nil {
		return err
	}
	if err != nil {
		return err
	}

	version := c.version(c.outputType == bootOutput)
	if c.outputType == bprofOutput {
		order, problems, err := classpath.Order(text.Rules, version)
		if err != nil {
			return err
		}
		c.reportRules(text, problems)
		data, err := codec.EncodeBprof(order)
		if err != nil {
			return err
		}
		return c.write(c.reference, data)
	}
	p, problems, err := classpath.Build(text.Rules, version)
	if err != nil {
		return err
	}
	c.reportRules(text, problems)
	if c.recordDenylist {
		denied, err := readDenylists(c.denylists)
		if err != nil {
			return err
		}
		if err := classpath.AddNoPreload(p, denied); err != nil {
			return err
		}
	}
	return c.save(c.reference, p, version)
}

// reportRules lists the lines that were not applied in full, and counts them.
func (c *command) reportRules(text *rules.File, problems []resolve.Problem) {
	type note struct {
		line int
		text string
	}
	var notes []note
	for _, err := range text.Errors {
		notes = append(notes, note{err.Line, err.Error()})
	}
	skipped := len(notes)
	for _, p := range problems {
		notes = append(notes, note{p.Line, fmt.Sprintf("%s:%d: %s", text.Name, p.Line, p.Message)})
		if p.Skipped {
			skipped++
		}
	}
	slices.SortStableFunc(notes, func(a, b note) int { return a.line - b.line })
	for _, n := range notes {
		fmt.Fprintln(c.stderr, term.Safe(n.text))
	}
	if skipped > 0 {
		c.warnf("%d of %d rules matched nothing and were left out", skipped, len(text.Rules)+len(text.Errors))
	}
}
