package cli

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/input"
)

// addWaysOut adds to each fix the command that carries it out.
func addWaysOut(lists ...[]check.Finding) {
	for _, findings := range lists {
		for i := range findings {
			if command := commandFor(findings[i].Remedy); command != "" {
				findings[i].Fix += " Use " + command + "."
			}
		}
	}
}

func commandFor(remedy check.Remedy) string {
	return [...]string{
		check.Compile:         `"profman compile"`,
		check.CompileAndEmbed: `"profman compile" and "profman embed"`,
		check.Migrate:         `"profman compile" or "profman migrate"`,
		check.Embed:           `"profman embed APP APP -o OUT"`,
		check.Convert:         `"profman convert --api N"`,
		check.MakeDM:          `"profman convert --api N -o NAME.dm"`,
		check.CheckRules:      `"profman check APP --rules RULES"`,
		check.Tidy:            `"profman tidy RULES -w"`,
		check.MakeHot:         `"profman tidy RULES -w --hot"`,
		check.Prune:           `"profman tidy RULES -w --prune --apk APP"`,
		check.GiveMapping:     "--mapping",
		check.Import:          `"profman import"`,
	}[remedy]
}

// withCheckAdvice adds to an error of a check the flag that would supply what it lacks.
func withCheckAdvice(err error) error {
	if advice := checkAdvice(err); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

func checkAdvice(err error) string {
	_, old := errors.AsType[*check.OldBuildError](err)
	kind, wrongKind := errors.AsType[*input.KindError](err)
	switch {
	case errors.Is(err, check.ErrNeedsMapping) && old:
		return "give that build's with --since-mapping"
	case errors.Is(err, check.ErrNeedsMapping):
		return "give it with --mapping"
	case errors.Is(err, check.ErrNoRules):
		return "give them with --rules"
	case errors.Is(err, check.ErrNoOwnCode):
		return "name its packages with --own"
	case wrongKind && kind.Want == check.WantDM:
		return `"profman convert --api N -o NAME.dm" makes one`
	case wrongKind && kind.Want == check.WantCode && kind.Kind == input.DM:
		return "name the APK, and give this as --dm"
	}
	return ""
}
