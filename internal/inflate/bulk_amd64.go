package inflate

import "golang.org/x/sys/cpu"

// maxAssemblyRun bounds the output of one call of bulkBMI2, which the scheduler
// cannot interrupt.
const maxAssemblyRun = 256 << 10

func (d *decoder) bulk() {
	if !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		d.bulkPortable()
		return
	}
	lastOut := min(len(d.dst)-dstMargin, d.out+maxAssemblyRun)
	bulkBMI2(d, len(d.src)-srcMargin, lastOut)
}

// bulkBMI2 does what bulkPortable does, and also takes matches in two parts and
// codes in subtables. It goes on while d.in <= lastIn and d.out <= lastOut,
// which must hold at the start, and checks no other upper bounds.
//
//go:noescape
func bulkBMI2(d *decoder, lastIn, lastOut int)
