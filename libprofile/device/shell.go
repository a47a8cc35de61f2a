package device

import (
	"context"
	"errors"
	"strings"
	"time"
)

// commandLine returns the line from which a shell gets exactly these words.
// adb joins its arguments with spaces, and quotes nothing.
func commandLine(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,:=@"
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case word != "" && strings.Trim(word, plain) == "":
			quoted[i] = word
		default:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// run runs adb for at most limit.
func (d *Device) run(ctx context.Context, limit time.Duration, args ...string) (Answer, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	answer, err := d.adb.Run(limited, args...)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fail(TimedOut, "no answer within %s to: adb %s", limit, strings.Join(args, " "))
	}
	return answer, err
}

func (d *Device) longTimeout() time.Duration { return 15 * d.options.Timeout }

// endMark follows every answer. Some versions of adb exit 0 when the cable is
// pulled halfway through one.
const endMark = "END"

// script runs a line in the device's shell. Any name in it must have come
// through [commandLine].
func (d *Device) script(ctx context.Context, limit time.Duration, line string) (Answer, error) {
	answer, err := d.run(ctx, limit, "-s", d.Serial, "shell", line+"; echo "+endMark)
	if err != nil {
		return Answer{}, err
	}
	var whole bool
	if answer.Stdout, whole = strings.CutSuffix(answer.Stdout, endMark+"\n"); !whole {
		return Answer{}, d.disconnected()
	}
	return answer, nil
}

func (d *Device) disconnected() error {
	return fail(Disconnected, "the connection to device %s was lost", d.Serial)
}

// transferFailed explains why adb could not pull or install.
func (d *Device) transferFailed(ctx context.Context, command string, answer Answer) error {
	if _, err := d.shell(ctx, "true"); err != nil {
		return err
	}
	return unexpected(command, answer.text())
}

// shell runs one command and returns what it printed. Exit codes play no part,
// since several of Android's commands exit 0 after failing.
func (d *Device) shell(ctx context.Context, words ...string) (string, error) {
	answer, err := d.script(ctx, d.options.Timeout, commandLine(words...))
	return answer.text(), err
}

// expect runs a command that has worked only if it prints the line want.
func (d *Device) expect(ctx context.Context, want string, words ...string) error {
	answer, err := d.script(ctx, d.longTimeout(), commandLine(words...))
	if err == nil && !hasLine(answer.Stdout, want) {
		return unexpected(commandLine(words...), answer.text())
	}
	return err
}

// silent runs a line that has worked only if it prints nothing.
func (d *Device) silent(ctx context.Context, line string) error {
	answer, err := d.script(ctx, d.options.Timeout, line)
	if err == nil && answer.text() != "" {
		return unexpected(line, answer.text())
	}
	return err
}

func hasLine(text, want string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == want {
			return true
		}
	}
	return false
}

// valuesOf returns what follows prefix on each line that starts with it.
func valuesOf(text, prefix string) (values []string) {
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

// valueOf returns the first of [valuesOf], or "".
func valueOf(text, prefix string) string { return append(valuesOf(text, prefix), "")[0] }

// await asks done at growing intervals, for about half a minute.
func (d *Device) await(ctx context.Context, what string, done func() (bool, error)) error {
	const limit = 30 * time.Second
	for waited, pause := time.Duration(0), 50*time.Millisecond; ; waited, pause = waited+pause, min(2*pause, time.Second) {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if waited > limit {
			return fail(TimedOut, "waited %s for %s", limit, what)
		}
		if err := d.options.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
