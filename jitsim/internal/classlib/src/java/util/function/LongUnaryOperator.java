package java.util.function;

import java.util.Objects;

public interface LongUnaryOperator {
  long applyAsLong(long value);
  default LongUnaryOperator andThen(LongUnaryOperator next) {
    Objects.requireNonNull(next);
    return value -> next.applyAsLong(applyAsLong(value));
  }

  default LongUnaryOperator compose(LongUnaryOperator first) { return first.andThen(this); }

  static LongUnaryOperator identity() { return value -> value; }
}
