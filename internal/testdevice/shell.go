package testdevice

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// shell reads a line as a POSIX shell does: quotes, backslashes, variables
// (which are all unset), command substitution, comments, lists, pipes and ">".
// A name that was not quoted therefore does here what it would do on a device.
type shell struct {
	exec  func(words []string, stdin io.Reader, stdout, stderr io.Writer) int
	write func(path string, data []byte) error
}

// token is a word, or else an operator.
type token struct {
	text     string
	operator bool
}

func (sh shell) run(line string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	tokens, err := sh.scan(line, stderr)
	if err != nil {
		fmt.Fprintln(stderr, "/system/bin/sh:", err)
		return 1
	}
	var words []string
	var target string
	input, skip := stdin, false
	tokens = append(tokens, token{";", true})
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case !t.operator:
			words = append(words, t.text)
		case t.text == ">" && !tokens[i+1].operator:
			i++
			target = tokens[i].text
		case t.text == ">" || t.text == "<" || t.text == "(" || t.text == ")":
			fmt.Fprintf(stderr, "/system/bin/sh: syntax error: unexpected '%s'\n", t.text)
			return 1
		default:
			var out bytes.Buffer
			if len(words) > 0 && !skip {
				code = sh.exec(words, input, &out, stderr)
			}
			input = stdin
			switch {
			case target != "":
				if err := sh.write(target, out.Bytes()); err != nil {
					fmt.Fprintf(stderr, "/system/bin/sh: can't create %s: %v\n", target, err)
				}
			case t.text == "|":
				input = &out
			default:
				stdout.Write(out.Bytes())
			}
			words, target, skip = nil, "", t.text == "&&" && code != 0 || t.text == "||" && code == 0
		}
	}
	return code
}

var errUnclosed = errors.New("no closing quote")

// scan splits a line into tokens, and expands them on the way.
func (sh shell) scan(line string, stderr io.Writer) (tokens []token, err error) {
	var word strings.Builder
	var inWord, inDoubleQuotes bool
	add := func(text string) {
		word.WriteString(text)
		inWord = true
	}
	endWord := func() {
		if inWord {
			tokens = append(tokens, token{text: word.String()})
		}
		word.Reset()
		inWord = false
	}
	until := func(end string) (inner string) {
		var closed bool
		if inner, line, closed = strings.Cut(line, end); !closed {
			err = errUnclosed
		}
		return inner
	}
	substitute := func(inner string) {
		var out bytes.Buffer
		sh.run(inner, strings.NewReader(""), &out, stderr)
		for _, c := range bytes.TrimRight(out.Bytes(), "\n") {
			if !inDoubleQuotes && strings.IndexByte(" \t\n", c) >= 0 {
				endWord()
			} else {
				add(string([]byte{c}))
			}
		}
	}
	const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	for line != "" && err == nil {
		c, next := line[:1], line[1:min(2, len(line))]
		switch line = line[1:]; {
		case c == `\` && next == "\n":
			line = line[1:]
		case c == `\` && next != "" && (!inDoubleQuotes || strings.Contains("$`\"\\", next)):
			add(next)
			line = line[1:]
		case c == `"`:
			inDoubleQuotes, inWord = !inDoubleQuotes, true
		case c == "`":
			substitute(until("`"))
		case c == "$" && next == "(":
			line = line[1:]
			substitute(until(")"))
		case c == "$" && next == "{":
			until("}")
		case c == "$" && next != "" && strings.Contains("0123456789", next):
			line = line[1:]
		case c == "$" && next != "" && strings.Contains(nameBytes, next):
			line = strings.TrimLeft(line, nameBytes)
		case inDoubleQuotes:
			add(c)
		case c == "'":
			add(until("'"))
		case c == "#" && !inWord:
			line = line[strings.Index(line+"\n", "\n"):]
		case c == " " || c == "\t":
			endWord()
		case strings.Contains(";&|<>()\n", c):
			if endWord(); next == c && (c == "&" || c == "|") {
				c, line = c+c, line[1:]
			}
			tokens = append(tokens, token{c, true})
		default:
			add(c)
		}
	}
	if endWord(); inDoubleQuotes {
		err = errUnclosed
	}
	return tokens, err
}
