package testenv

import "testing"

func TestMissingProgramIsAnErrorOnlyWhenRequired(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, required := range []string{"", "1"} {
		t.Setenv("ARTPROF_REQUIRE_TOOLS", required)
		path, err := LookPath("zipalign")
		if path != "" || (err != nil) != (required != "") {
			t.Errorf("ARTPROF_REQUIRE_TOOLS=%q: got %q, %v", required, path, err)
		}
	}
}
