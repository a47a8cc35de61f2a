package parallel

// Pipe runs produce on another core, and hands what it emits to consume, in order
// and on the caller's goroutine. It returns what produce does.
func Pipe[T any](produce func(emit func(T)) error, consume func(T)) (err error) {
	const batches, batchSize = 16, 512
	full, free := make(chan []T, batches), make(chan []T, batches)
	for range batches {
		free <- nil
	}
	go func() {
		defer close(full)
		batch := <-free
		err = produce(func(item T) {
			if batch = append(batch, item); len(batch) == batchSize {
				full <- batch
				batch = <-free
			}
		})
		full <- batch
	}()
	for batch := range full {
		for _, item := range batch {
			consume(item)
		}
		free <- batch[:0]
	}
	return err
}
