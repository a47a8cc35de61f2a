package profile

// Flags says how a method was used.
type Flags uint16

// The method flags. Only boot profiles hold those after PostStartup.
const (
	Hot Flags = 1 << iota
	Startup
	PostStartup
	Process32Bit
	Process64Bit
	SensitiveThread
	FrameworkStartup     // start-up as the activity manager sees it
	FrameworkPostStartup // and what follows that
	DuringBoot
	AfterBoot
	FirstStartupBin // the first of six, one for each span of time since start-up

	// AppFlags is the flags that app profiles and rules can hold.
	AppFlags = Hot | Startup | PostStartup
	// AllFlags is the flags that boot profiles can hold.
	AllFlags = ^Flags(0)

	numFlags = 16
)

// String returns the app flags as rules spell them, such as "HSP".
func (f Flags) String() string {
	return [...]string{"", "H", "S", "HS", "P", "HP", "SP", "HSP"}[f&AppFlags]
}

// Each yields the single flags in f, lowest first.
func (f Flags) Each(yield func(Flags) bool) {
	for ; f != 0 && yield(f&-f); f &= f - 1 {
	}
}
