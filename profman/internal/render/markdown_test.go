package render

import (
	"slices"
	"strings"
	"testing"
)

func written(t *testing.T, m *Markdown) string {
	t.Helper()
	var out strings.Builder
	if err := m.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNamesStayText(t *testing.T) {
	var m Markdown
	m.Paragraph("**%s** %s", "<b>@me</b> [a](http://b) #1 www.c.d\n# e", Code("`a`"))
	m.Table([][]any{{"A", "B"}, {"a|b", Code("a|b")}})
	m.Folded("</summary>", []string{"```", "</details>"})
	want := `**\<b\>@<!---->me\</b\> \[a\](http:<!---->//b) \#<!---->1 www.<!---->c.d\\n\# e** ` + "`` `a` ``\n\n" +
		"| A | B |\n|---|---|\n| a\\|b | `a\\|b` |\n\n" +
		"<details><summary><code>&lt;/summary&gt;</code></summary>\n\n````\n```\n</details>\n````\n\n</details>\n"
	if got := written(t, &m); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCommentFits(t *testing.T) {
	var m Markdown
	m.Folded("long", slices.Repeat([]string{strings.Repeat("x", 5000)}, 1000))
	m.Paragraph("after the long one")
	for range 5000 {
		m.Folded("short", []string{"y"})
	}
	got := written(t, &m)
	if len(got) > MaxComment || strings.Count(got, "<details>") != strings.Count(got, "</details>") {
		t.Errorf("got %d bytes, ending in %q", len(got), got[len(got)-100:])
	}
	for _, want := range []string{"after the long one", "more lines.*", "The rest does not fit"} {
		if !strings.Contains(got, want) {
			t.Errorf("it lacks %q", want)
		}
	}
}
