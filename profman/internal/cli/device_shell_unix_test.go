//go:build unix

package cli

import (
	"bufio"
	"context"
	"io"
	"testing"
)

func TestEndingAJourneyEndsWhatItStarted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := shellCommand(ctx, "(echo started; sleep 30; echo survived) & wait")
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	out := bufio.NewReader(pipe)
	out.ReadString('\n')
	cancel()
	if rest, _ := io.ReadAll(out); len(rest) > 0 {
		t.Errorf("the journey went on, and printed %q", rest)
	}
}
