package profgen

import (
	"cmp"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/ship"
)

func (in *invocation) validate() error {
	_, bad, err := in.parseRules(in.operands[0])
	if bad > 0 {
		return cmdline.ErrFinding
	}
	return err
}

// selection is what some rules select in an app.
type selection struct {
	profile *profile.Profile
	dexes   []*app.Dex
	index   *baseline.Index
}

func (in *invocation) selectCode(rulesPath string) (s selection, err error) {
	files, err := in.readRules(rulesPath)
	if err != nil {
		return s, err
	}
	b, err := in.openBuild()
	if err != nil {
		return s, err
	}
	if s.index, err = b.Index(); err != nil {
		return s, err
	}
	s.dexes = b.App.Dex
	selected, err := s.index.Select(files)
	if err != nil {
		return s, err
	}
	// Builds rely on an empty result being no error, and pass empty rule files.
	if outcomes, cause := selected.Outcomes, cmp.Or(selected.WrongNames, selected.Diagnosis); cause != "" && outcomes.Total() > 0 {
		in.warnf("%d of %s matched: %s", outcomes.Count(baseline.Matched), cmdline.Plural(outcomes.Total(), "rule"), cause)
	} else if selected.BlindWildcards {
		in.warnf("%s", baseline.ErrBlindWildcards)
	}
	s.profile = selected.Profile
	return s, nil
}

func (in *invocation) bin() error {
	s, err := in.selectCode(in.operands[0])
	if err != nil {
		return err
	}
	file, err := in.encode(s.profile, ship.Target{})
	if err != nil {
		return err
	}
	outputs := []outfile.Output{in.output(outputOption, file.Data)}
	if in.get(metaOption) != "" {
		meta, err := file.Meta()
		if err != nil {
			return err
		}
		outputs = append(outputs, in.output(metaOption, meta))
	}
	return in.write(outputs...)
}

// encode only warns of a profile that some devices refuse, since profgen builds it.
func (in *invocation) encode(p *profile.Profile, t ship.Target) (*ship.File, error) {
	t.Format, t.Unchecked = in.format(), true
	file, err := ship.Encode(p, t)
	if err != nil {
		return nil, err
	}
	for _, pair := range file.Misfits {
		in.warnf("%s; Android may refuse the .dm", pair.Misfit())
	}
	first, _ := android.APIs(in.format())
	oldest, err := android.ForAPI(first)
	if file.Size > int64(oldest.SizeLimit) {
		in.warnf("%s will ignore the result: %s", oldest, &codec.SizeError{Size: file.Size, Limit: int64(oldest.SizeLimit)})
	}
	return file, err
}

func (in *invocation) extractProfile() error {
	f, err := in.open(in.get(apkOption))
	if err == nil {
		err = f.CheckApp()
	}
	if err != nil {
		return err
	}
	stored, err := f.Profile()
	if err != nil {
		return err
	}
	p, target := stored.Profile, ship.Target{DM: true, Sorted: true, App: f.App}
	if meta, err := f.Meta(); err != nil {
		return err
	} else if meta != nil {
		target.Meta = meta.Meta
	}

	// Like profgen's, the result has no inline caches.
	for _, e := range p.Entries() {
		e.ClearCaches()
	}
	file, err := in.encode(p, target)
	if err != nil {
		return err
	}
	return in.write(in.output(dmOption, file.Data))
}
