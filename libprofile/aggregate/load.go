package aggregate

import (
	"fmt"
	"sync"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/ship"
)

// mergeBatch is how many paths are held at a time.
const mergeBatch = 2048

// loader reads a merge's inputs in batches, with one file open on each core.
type loader struct {
	Options
	mix *Mix

	paths, listedAt []string // the batch
	read            int

	mu      sync.Mutex
	rules   RuleSet
	text    Sample // the inputs that are rules
	empty   int
	skipped Sample
	extras  *ship.Extras
}

func (m *loader) take(path, listedAt string) error {
	m.paths, m.listedAt = append(m.paths, path), append(m.listedAt, listedAt)
	if len(m.paths) < mergeBatch {
		return nil
	}
	return m.flush()
}

func (m *loader) flush() error {
	err := m.mix.Add(m.paths, m.load, m.reject)
	m.read += len(m.paths)
	m.paths, m.listedAt = m.paths[:0], m.listedAt[:0]
	if m.Progress != nil {
		m.Progress(m.read)
	}
	return err
}

func (m *loader) reject(i int, err error) error {
	if m.listedAt[i] != "" {
		err = fmt.Errorf("%s: %w", m.listedAt[i], err)
	}
	if !m.SkipBad {
		return &InputError{err}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.skipped.add(err.Error())
	return nil
}

func (m *loader) load(i int, reader *app.ProfileReader, into *profile.Profile) (codec.Version, error) {
	handle, err := input.OpenHandle(m.paths[i])
	if err != nil {
		return codec.NoVersion, err
	}
	// Nearly every input of a large merge is a plain profile, read into reused buffers.
	if startsAsProfile(handle) {
		if file, err := reader.Read(handle, into); err != nil || file.Unknown == 0 {
			handle.Close()
			return file.Version, err
		}
	}
	file, err := input.FromFile(handle)
	if err != nil {
		return codec.NoVersion, err
	}
	defer file.Close()
	if file.Kind == input.Rules || file.Kind == input.AAR || file.Kind == input.Empty {
		return codec.NoVersion, m.loadRules(file)
	}
	stored, err := file.Profile()
	if err != nil {
		return codec.NoVersion, err
	}
	extras, err := ship.ExtrasOf(file, stored)
	if err != nil {
		return codec.NoVersion, err
	}
	// An input that is skipped must not leave its manifest behind.
	if extras != nil && m.mix.fit(stored.Profile.Clone(), stored.Version) == nil {
		m.mu.Lock()
		m.extras = m.extras.Join(extras)
		m.mu.Unlock()
	}
	addTypeCounts(stored.Profile, file)
	*into = *stored.Profile
	return stored.Version, nil
}

// addTypeCounts gives p, which file holds, what format 015 needs, if file has
// the DEX files or a sound .profm. If not, the lack is reported where it matters.
func addTypeCounts(p *profile.Profile, file *input.File) {
	if stored, _ := file.Meta(); stored != nil && !file.HasDex() {
		if described := p.Clone(); stored.Meta.Apply(described) == nil {
			for i, e := range p.Entries() {
				e.NumTypes = described.Entries()[i].NumTypes
			}
		}
	}
	for _, pair := range file.App.Pair(p) {
		if pair.Fit == app.Exact {
			pair.Entry.NumTypes = pair.Dex.NumTypes
		}
	}
}

func (m *loader) loadRules(file *input.File) error {
	parsed, err := file.Rules(rules.Standard)
	switch {
	case err != nil:
		return err
	case parsed != nil && len(parsed.Errors) > 0 && m.SkipBad:
		return parsed.Errors[0]
	case parsed != nil && len(parsed.Errors) > 0:
		return rules.BadLines(parsed)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if parsed == nil || len(parsed.Rules) == 0 {
		m.empty++
	} else {
		m.rules.Add(parsed)
		m.text.add(file.Name)
	}
	return nil
}
