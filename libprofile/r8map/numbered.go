package r8map

import "strings"

// Unnumbered returns a descriptor, a method's name or a whole rule with "#" in
// place of each counter and hash that a compiler put there. Those change when
// code is added nearby, so "Main$$ExternalSyntheticLambda3", "Main$1",
// "lambda$main$0" and "$r8$lambda$x8Zk" may each be other code in the next build.
// A name without any is returned as it is.
func Unnumbered(name string) string {
	if !strings.Contains(name, "$") && !strings.Contains(name, "ambda-") && !strings.Contains(name, "outline") {
		return name
	}
	var out []byte
	hashed := false // in a name whose remaining parts are hashes and counters
	for at := 0; at < len(name); {
		end := len(name)
		if n := strings.IndexAny(name[at:], "$;("); n >= 0 {
			end = at + n
		}
		part, before := name[at:end], name[:at]
		inner := strings.HasSuffix(before, "$")
		switch digits := leadingNumber(part); {
		case part == "":
		case inner && hashed, strings.HasSuffix(before, "$r8$lambda$"), isLambdaHash(name[:end], name[end:]):
			part = "#"
		case inner && digits > 0:
			part = "#" + part[digits:]
		case inner && (strings.HasPrefix(part, "ExternalSynthetic") || strings.HasPrefix(part, "InternalSynthetic")):
			hashed = part[0] == 'I'
			if kind := strings.TrimRight(part, decimalDigits); kind != part {
				part = kind + "#"
			}
		case isOutline(part):
			part = strings.TrimRight(part, decimalDigits) + "#"
		default: // Kotlin's "lambda-3" and "getLambda-3"
			if start, rest, ok := strings.Cut(part, "ambda-"); ok && leadingNumber(rest) > 0 {
				part = start + "ambda-#" + rest[leadingNumber(rest):]
			}
		}
		if out = append(out, part...); end < len(name) {
			out, hashed = append(out, name[end]), hashed && name[end] == '$'
		}
		at = end + 1
	}
	return flattenLambdas(string(out))
}

// flattenLambdas gives a Kotlin lambda one spelling, however deeply it is nested.
// Over its versions the compiler has called one lambda "f$lambda-5$lambda-4",
// "f$lambda$155$lambda$154" and "f$lambda$0$1".
func flattenLambdas(name string) string {
	const lambda = "$lambda$#"
	name = strings.ReplaceAll(name, "$lambda-#", lambda)
	var out strings.Builder
	for {
		before, after, found := strings.Cut(name, lambda)
		if out.WriteString(before); !found {
			return out.String()
		}
		out.WriteString(lambda)
		for name = after; strings.HasPrefix(name, lambda) || strings.HasPrefix(name, "$#"); {
			name = name[strings.IndexByte(name, '#')+1:]
		}
		// At the end of a class's name, the counters are those of anonymous classes.
		if strings.HasPrefix(name, ";") {
			out.WriteString(after[:len(after)-len(name)])
		}
	}
}

const decimalDigits = "0123456789"

// leadingNumber returns the length of the integer that s starts with, or 0.
func leadingNumber(s string) int {
	unsigned := strings.TrimPrefix(s, "-")
	if rest := strings.TrimLeft(unsigned, decimalDigits); rest != unsigned {
		return len(s) - len(rest)
	}
	return 0
}

// isOutline reports whether part is a name such as "outline12", which R8 gave
// its outlines while it kept them all in one class.
func isOutline(part string) bool {
	number, ok := strings.CutPrefix(strings.TrimPrefix(part, "->"), "outline")
	return ok && number != "" && strings.Trim(number, decimalDigits) == ""
}

// isLambdaHash reports whether head ends with the last part of a class such as
// "-$$Lambda$Main$x8Zk", as D8 once named lambdas.
func isLambdaHash(head, tail string) bool {
	return strings.HasPrefix(tail, ";") && strings.Contains(head[strings.LastIndexByte(head, ';')+1:], "-$$Lambda$")
}
