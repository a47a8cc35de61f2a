//go:build !amd64

package inflate

import "hash/adler32"

func (d *decoder) bulk() { d.bulkPortable() }

func checksum(data []byte) uint32 { return adler32.Checksum(data) }
