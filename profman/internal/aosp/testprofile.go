package aosp

import "github.com/artprof/artprof/libprofile/profile"

func (c *command) generateTestProfile() error {
	switch {
	case c.random.MethodPercent > 100 || c.random.ClassPercent > 100:
		return usagef("a test profile's percentages go up to 100")
	case len(c.apks) != len(c.locations):
		return usagef("--generate-test-profile needs a --dex-location for each APK")
	}
	dexes, err := c.openAPKs()
	if err != nil {
		return err
	}
	var p *profile.Profile
	if len(c.apks) > 0 {
		p, err = c.random.For(dexes)
	} else {
		p, err = c.random.Invented(c.testDexes)
	}
	if err != nil {
		return err
	}
	return c.save(file{path: c.testProfile}, p, c.version(false))
}
