module github.com/artprof/artprof

go 1.26.0
