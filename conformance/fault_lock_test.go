//go:build linux

package conformance

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/artprof/artprof/libprofile/codec"
)

// lock takes the lock that ART and profman take on a profile.
func (s sandbox) lock(name string) (release func()) {
	f := s.open(name, os.O_RDWR)
	s.check(unix.Flock(int(f.Fd()), unix.LOCK_EX))
	// Closing is not enough: a child that another test is starting may share f.
	return func() { s.check(unix.Flock(int(f.Fd()), unix.LOCK_UN)) }
}

func TestConcurrentMergesLoseNothing(t *testing.T) {
	s := newSandbox(t)
	s.write("ref.prof", nil)
	release := s.lock("ref.prof") // so that they all contend at once
	var all []int
	var merges []*process
	for i := range 16 {
		input := fmt.Sprintf("in%d.prof", i)
		s.write(input, hotMethods(s, codec.V015, i))
		all, merges = append(all, i), append(merges, s.start(noLimit, mergeInto("ref.prof", input)))
	}
	release()
	for _, merge := range merges {
		merge.want(0)
	}
	s.wantContent("ref.prof", hotMethods(s, codec.V015, all...))
}

// Each merge holds the file that the other wants to read.
func TestCrossedMergesFinish(t *testing.T) {
	s := newSandbox(t)
	for range 10 {
		s.write("a.prof", hotMethods(s, codec.V015, 1))
		s.write("b.prof", hotMethods(s, codec.V015, 2))
		releaseA, releaseB := s.lock("a.prof"), s.lock("b.prof")
		ab, ba := s.start(noLimit, mergeInto("a.prof", "b.prof")), s.start(noLimit, mergeInto("b.prof", "a.prof"))
		time.Sleep(20 * time.Millisecond)
		releaseA()
		releaseB()
		ab.want(0)
		ba.want(0)
		s.wantContent("a.prof", hotMethods(s, codec.V015, 1, 2))
		s.wantContent("b.prof", hotMethods(s, codec.V015, 1, 2))
	}
}

// TestMergeWaitsForLocks changes a file while it holds its lock. The merge must
// see the change.
func TestMergeWaitsForLocks(t *testing.T) {
	for _, held := range []string{"in.prof", "ref.prof"} {
		for _, change := range []string{"rewritten", "replaced", "rewritten behind a descriptor"} {
			t.Run(held+" "+change, func(t *testing.T) {
				s := newSandbox(t)
				s.write("in.prof", hotMethods(s, codec.V015, 1))
				s.write("ref.prof", hotMethods(s, codec.V015, 1))
				release := s.lock(held)
				args, files := mergeInto("ref.prof", "in.prof"), []*os.File(nil)
				if strings.HasSuffix(change, "descriptor") {
					args, files = s.byDescriptor(args, os.O_RDWR)
				}
				merge := s.start(noLimit, args, files...)
				time.Sleep(100 * time.Millisecond) // too short a time only weakens the test
				if !merge.running() {
					t.Fatal("the merge did not wait")
				}
				if change == "replaced" {
					s.write("new.prof", hotMethods(s, codec.V015, 1, 2))
					s.check(os.Rename(s.path("new.prof"), s.path(held)))
				} else {
					s.write(held, hotMethods(s, codec.V015, 1, 2))
				}
				release()
				merge.want(0)
				s.wantContent("ref.prof", hotMethods(s, codec.V015, 1, 2))
			})
		}
	}
}

func TestMergeIntoAReplacedDescriptor(t *testing.T) {
	s := newSandbox(t)
	s.write("in.prof", hotMethods(s, codec.V015, 1))
	s.write("ref.prof", hotMethods(s, codec.V015, 2))
	args, files := s.byDescriptor(mergeInto("ref.prof", "in.prof"), os.O_RDWR)
	release, reads := s.lock("in.prof"), s.watch(s.path("ref.prof"), unix.IN_ACCESS)
	merge := s.start(noLimit, args, files...)
	merge.await(reads)
	s.run(mergeInto("ref.prof")...)
	release()
	merge.want(5, "replaced")
}

func TestMergeOfTheReferenceIntoItself(t *testing.T) {
	s := newSandbox(t)
	s.write("in.prof", hotMethods(s, codec.V015, 1))
	s.write("ref.prof", hotMethods(s, codec.V015, 2))
	args := mergeInto("ref.prof", "in.prof", "./ref.prof", "in.prof")
	rewritten, files := s.byDescriptor(args, os.O_RDWR)
	s.start(noLimit, rewritten, files...).want(0)
	s.run(args...)
	s.wantContent("ref.prof", hotMethods(s, codec.V015, 1, 2))
}

func TestGeneratorsDoNotWaitForLocks(t *testing.T) {
	s := newSandbox(t)
	s.prepareWriters()
	old := s.oldOutput("merge")
	rekey := withExampleApp("--copy-and-update-profile-key", "--profile-file=app.prof", "--reference-profile-file=out")
	bootImage := withExampleApp("--generate-boot-image-profile", "--profile-file=boot.prof", "--out-profile-path=out")
	for _, c := range []struct {
		held string
		args []string
		exit int
	}{{"app.prof", rekey, 24}, {"out", rekey, 23}, {"boot.prof", bootImage, 252}} {
		release := s.lock(c.held)
		s.start(noLimit, c.args).want(c.exit, c.held, "lock")
		release()
		s.wantContent("out", old)
	}
}
