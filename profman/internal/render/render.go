// Package render prints the results of profman's commands: as text for a
// terminal, and as Markdown for a pull request. It decides nothing.
package render
