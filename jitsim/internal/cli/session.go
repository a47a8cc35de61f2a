package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/recording"
)

// session is a simulation, and the files that were opened for it.
type session struct {
	*simulate.Simulation
	*modelOptions
	files []*input.File
	notes []string // about the inputs and outputs
}

// open checks the flags and loads the files that they name, so that a mistake is
// found before any long work. Apps hold the code: an APK and its splits, a JAR or a
// DEX file. The session must be closed.
func (o *modelOptions) open(apps []string, partial bool) (*session, error) {
	model, err := o.model()
	if err = cmp.Or(o.check(), err); err != nil {
		return nil, cmdline.Usagef("%w", err)
	}
	s := &session{modelOptions: o}
	options := simulate.Options{Model: model, Partial: partial, History: o.jfr != "" || o.timeline != "", Estimate: o.profileOut != ""}
	if options.Build, options.Profile, err = s.load(apps); err == nil {
		if s.Simulation, err = simulate.New(options); err == nil {
			err = s.checkProfileOut()
		}
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) close() {
	for _, f := range s.files {
		f.Close()
	}
}

// load opens the app, the mapping and the profile.
func (s *session) load(apps []string) (b *build.Build, p *recording.Profile, err error) {
	var given, app, mapping *input.File
	keep := func(f *input.File, openErr error) *input.File {
		if err = openErr; err == nil {
			s.files = append(s.files, f)
			cmdline.Files(s.cmd).Protect(f.Paths...)
		}
		return f
	}
	if s.profile != "" {
		given = keep(input.Open(s.profile))
	}
	if err == nil && len(apps) > 0 {
		app = keep(input.OpenApp(apps...))
	} else if given.HasDex() {
		app = given
	}
	if err == nil && s.mapping != "" {
		mapping = keep(input.Open(s.mapping))
	}
	if err != nil {
		return nil, nil, err
	}
	if b = build.New(mapping, app); app != nil {
		cmdline.Status(s.cmd, "reading %s", app.Name)
	}
	if given == nil {
		if app != nil {
			if _, err := app.Profile(); err == nil {
				s.notes = append(s.notes, fmt.Sprintf("%s ships a profile, which was not used. Name the same file as --profile to see what it covers.", app.Name))
			}
		}
		return b, nil, nil
	}
	if p, err = recording.ReadProfile(given, b); err != nil {
		return nil, nil, err
	}
	for _, key := range p.Unfit {
		cmdline.Warnf(s.cmd, "%s: the entry %s matches no DEX file of %s, so ART would ignore it", given.Name, key, b.Name)
	}
	return b, p, nil
}

// finish stages the output files and prints the report. If the coverage is too low
// it does both and returns [cmdline.ErrFinding].
func (s *session) finish(w io.Writer) error {
	r := s.Report()
	if c := r.Coverage.Methods; r.Profile != "" && !r.Code.FromApp && !r.Code.Mapped && c.Total > 0 && c.Covered+r.Underflagged == 0 {
		cmdline.Warnf(s.cmd, "%s covers none of the methods that ran; if the traced build is obfuscated, add --mapping", r.Profile)
	}
	outputs, err := s.writeOutputs(r)
	if err != nil {
		return err
	}
	r.Missed = r.Missed.Top(s.top)
	if page := report.New(r, outputs, s.notes); s.json {
		err = cmdline.WriteJSON(w, page)
	} else {
		err = page.WriteText(w)
	}
	if err != nil || !s.gated() {
		return err
	}
	return s.gate(r)
}

func (s *session) gate(r *simulate.Report) error {
	v, err := r.Verdict(simulate.Figure(s.coverageOf))
	if _, ok := errors.AsType[*simulate.NothingToCoverError](err); ok {
		return fmt.Errorf("--min-coverage has nothing to measure: %w", err)
	} else if err != nil {
		return fmt.Errorf("--min-coverage: %w", err)
	}
	want := float64(s.minCoverage)
	if v.Percent >= want {
		return nil
	}
	// Rounding down keeps a near miss from reading as equal.
	out := cmdline.NewPrinter(s.cmd.ErrOrStderr())
	out.Printf("%s the profile covers %v%% of the %s, which is below --min-coverage %v\n", cmdline.Bad("failed:"), math.Floor(v.Percent*100)/100, v.Of, want)
	return cmp.Or(out.Flush(), cmdline.ErrFinding)
}
